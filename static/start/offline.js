// The page's side of the service worker: installs it, and offers each new release.

const SCRIPT = new URL("sw.js", location).href;

export async function keepOffline(offerUpdate) {
  try {
    await watch(navigator.serviceWorker, offerUpdate);
  } catch (error) {
    // Plain HTTP and blocked storage both rule out service workers. The app runs without one.
    console.info("Not available offline:", error.message);
  }
}

async function watch(workers, offerUpdate) {
  const { dataset } = document.documentElement;
  const reload = () => location.reload();
  // At first the controller can be that of a site further up the path.
  const ours = () => workers.controller?.scriptURL === SCRIPT;
  let accepted = false;

  // The worker answers with the release that it holds whole, or with null.
  const greet = () => ours() && workers.controller.postMessage("hello");
  workers.onmessage = ({ data: release }) => {
    document.documentElement.toggleAttribute("data-offline", Boolean(release));
    // Another tab took the update. This one plays on until it is tapped too.
    if (release && release !== dataset.release) offerUpdate(reload);
  };
  workers.oncontrollerchange = () => (accepted ? reload() : greet());
  greet();

  const registration = await workers.register(SCRIPT, { updateViaCache: "none" });
  const accept = () => {
    accepted = true;
    if (registration.waiting) registration.waiting.postMessage("take over");
    else reload();
  };
  const offerIfWaiting = () => registration.waiting && ours() && offerUpdate(accept);
  const follow = () => registration.installing?.addEventListener("statechange", offerIfWaiting);
  registration.onupdatefound = follow;
  follow();
  offerIfWaiting();

  const update = () => registration.update().catch(() => {});
  if (ours() && !document.hidden) update();
  // An installed app can stay open for weeks without a page load.
  const check = () => {
    if (document.hidden) return;
    greet();
    update();
  };
  document.addEventListener("visibilitychange", check);
  addEventListener("online", check);
}
