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

export function sign(key, topic, content, seconds) {
  const draft = { kind: KIND, tags: [["d", topic]], content, created_at: seconds };
  return asText(finalizeEvent(draft, hexToBytes(key)));
}

export const verified = orEmpty((text) => {
  const event = JSON.parse(text);
  const sound = event.kind === KIND && verifyEvent(event);
  return sound && JSON.stringify([event.pubkey, String(topicOf(event)), event.content]);
});

let mailboxes = [];
let route = "";
let listener;

export function listen(heard, changed) {
  listener = { heard, changed };
}

const report = () => listener.changed(JSON.stringify(mailboxes.map((each) => each.report())));

export function carry(json) {
  const { relays, topics, own, kept } = JSON.parse(json);
  const wanted = JSON.stringify([relays, topics]);
  if (wanted !== route) {
    route = wanted;
    for (const each of mailboxes) each.close();
    mailboxes = relays.map((url) => new Mailbox(url, topics, listener.heard, report));
  }
  const [ours, theirs] = [own, kept].map((texts) => texts.map((text) => JSON.parse(text)));
  for (const each of mailboxes) each.hold(ours, theirs);
}

// After sleep a socket can hang with no close event, so every wake starts afresh.
function reconnect() {
  if (!document.hidden) for (const each of mailboxes) each.connect();
}
document.addEventListener("visibilitychange", reconnect);
addEventListener("online", reconnect);
addEventListener("offline", reconnect);
