// What a linked table needs of JavaScript: `Wire`, in py/tallybones/live/wire.py.
// The build bundles this with nostr-tools. It is fetched when someone first links.

import { decrypt, encrypt, getConversationKey } from "nostr-tools/nip44";
import { finalizeEvent, getPublicKey, verifyEvent } from "nostr-tools/pure";
import { bytesToHex, hexToBytes } from "nostr-tools/utils";
import { asText, KIND, Mailbox, topicOf } from "./mailbox.js";

const orEmpty = (work) => (...given) => {
  try {
    return work(...given) || "";
  } catch {
    return ""; // anyone can write anything to a relay
  }
};

export const publicKey = orEmpty((key) => getPublicKey(hexToBytes(key)));
export const shared = orEmpty((key, other) => bytesToHex(getConversationKey(hexToBytes(key), other)));
export const seal = (secret, text) => encrypt(text, hexToBytes(secret));
export const unseal = orEmpty((secret, sealed) => decrypt(sealed, hexToBytes(secret)));

export function sign(key, topic, content, seconds, expires) {
  const draft = { kind: KIND, tags: [["d", topic], ["expiration", String(expires)]], content, created_at: seconds };
  return asText(finalizeEvent(draft, hexToBytes(key)));
}

export const verified = orEmpty((text) => {
  const event = JSON.parse(text);
  const sound = event.kind === KIND && verifyEvent(event);
  return sound && JSON.stringify([event.pubkey, String(topicOf(event)), event.content, event.created_at]);
});

let mailboxes = [];
let listener;

export function listen(heard, changed) {
  listener = { heard, changed };
}

function report() {
  for (const each of mailboxes) each.review();
  listener.changed(JSON.stringify(mailboxes.map((each) => each.report())));
}

const anyOtherWorks = (mailbox) => mailboxes.some((each) => each !== mailbox && !each.isFailing);

export function carry(json) {
  const { relays, topics, own, kept } = JSON.parse(json);
  const staying = mailboxes.filter((each) => relays.includes(each.url) && `${each.topics}` === `${topics}`);
  const hasChanged = staying.length !== mailboxes.length || staying.length !== relays.length;
  for (const each of mailboxes) if (!staying.includes(each)) each.close();
  const fresh = (url) => new Mailbox(url, topics, { heard: listener.heard, changed: report, anyOtherWorks });
  mailboxes = relays.map((url) => staying.find((each) => each.url === url) ?? fresh(url));
  if (hasChanged && staying.length) queueMicrotask(report);
  const [ours, theirs] = [own, kept].map((texts) => texts.map((text) => JSON.parse(text)));
  for (const each of mailboxes) each.hold(ours, theirs);
}

// After sleep a socket can hang with no close event, so every wake starts afresh.
function wake() {
  if (!document.hidden) for (const each of mailboxes) each.wake();
}
document.addEventListener("visibilitychange", wake);
addEventListener("online", wake);
addEventListener("offline", wake);
