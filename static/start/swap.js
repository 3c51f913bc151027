/** Replace a property, and return the function that puts it back. */
export function swap(owner, name, value) {
  const own = Object.getOwnPropertyDescriptor(owner, name);
  Object.defineProperty(owner, name, { value, configurable: true, writable: true });
  return () => (own ? Object.defineProperty(owner, name, own) : delete owner[name]);
}
