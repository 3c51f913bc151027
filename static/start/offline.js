// The page's side of the service worker: installs it, and offers each new release.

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
  let accepted = false;

  // The worker answers with the release that it holds whole.
  const greet = () => workers.controller?.postMessage("hello");
  workers.onmessage = ({ data: release }) => {
    dataset.offline = "";
    // Another tab took the update. This one plays on until it is tapped too.
    if (release !== dataset.release) offerUpdate(reload);
  };
  workers.oncontrollerchange = () => (accepted ? reload() : greet());
  greet();

  const registration = await workers.register("sw.js", { updateViaCache: "none" });
  const accept = () => {
    accepted = true;
    if (registration.waiting) registration.waiting.postMessage("take over");
    else reload();
  };
  const offerIfWaiting = () => registration.waiting && workers.controller && offerUpdate(accept);
  const follow = () => registration.installing?.addEventListener("statechange", offerIfWaiting);
  registration.onupdatefound = follow;
  follow();
  offerIfWaiting();

  // An installed app can stay open for weeks without a page load.
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) registration.update().catch(() => {});
  });
}
