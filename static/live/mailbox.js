// One relay: stays connected, passes on what it holds, and gives it what it lacks.

import { AbstractRelay } from "nostr-tools/abstract-relay";

export const KIND = 30642; // addressable: a relay keeps each phone's latest for each topic
const PATIENCE_MS = 10_000;
const FIRST_WAIT_MS = 500;
const LONGEST_WAIT_MS = 15_000;

export const topicOf = (event) => event.tags.find(([name]) => name === "d")?.[1];
export const asText = ({ id, pubkey, created_at, kind, tags, content, sig }) =>
  JSON.stringify({ id, pubkey, created_at, kind, tags, content, sig });
const slotOf = (event) => `${event.pubkey} ${topicOf(event)}`;

export class Mailbox {
  #relay;
  #timer;
  #wait = FIRST_WAIT_MS;
  #own = [];
  #kept = [];
  #refills = [];
  #has = new Map(); // by slot, the time of the newest event that the relay is known to hold
  #open = false;
  #busy = false;
  #refusal = "";

  constructor(url, topics, heard, changed) {
    Object.assign(this, { url, topics, heard, changed });
    this.connect();
  }

  report() {
    const holds = this.#open && !this.#own.some((event) => this.#lacks(event));
    return { url: this.url, open: this.#open, holds, refusal: this.#refusal };
  }

  hold(own, kept) {
    this.#own = own;
    this.#kept = kept;
    this.#send();
  }

  close() {
    const relay = this.#relay;
    this.#relay = undefined;
    this.#open = this.#busy = false;
    clearTimeout(this.#timer);
    relay?.close();
  }

  async connect() {
    if (this.#open) queueMicrotask(this.changed);
    this.close();
    this.#has.clear();
    // Signatures are checked once, when a page is opened, and not for each relay that brings it.
    const relay = new AbstractRelay(this.url, { verifyEvent: () => true, enablePing: true });
    relay.publishTimeout = PATIENCE_MS;
    relay.onnotice = () => {};
    this.#relay = relay;
    const ifCurrent = (work) => (value) => void (this.#relay === relay && work(value));
    const lost = ifCurrent(() => {
      this.close();
      this.#later(() => this.connect());
      this.changed();
    });
    relay.onclose = lost;
    try {
      await relay.connect({ timeout: PATIENCE_MS });
    } catch {
      return lost();
    }
    if (this.#relay !== relay) return relay.close();
    relay.subscribe([{ kinds: [KIND], "#d": this.topics }], {
      eoseTimeout: PATIENCE_MS,
      onclose: lost,
      onevent: ifCurrent((event) => {
        this.#note(event);
        this.heard(asText(event));
      }),
      oneose: ifCurrent(() => {
        this.#open = true;
        this.#refills = this.#kept; // only now: later, their own phones are writing them
        this.#send();
        this.changed();
      }),
    });
  }

  #lacks = (event) => (this.#has.get(slotOf(event)) ?? -1) < event.created_at;

  #note(event) {
    if (this.#lacks(event)) this.#has.set(slotOf(event), event.created_at);
  }

  #later(work) {
    this.#timer = setTimeout(work, this.#wait * (1 + Math.random() / 2));
    this.#wait = Math.min(2 * this.#wait, LONGEST_WAIT_MS);
  }

  // One write at a time, and always of the latest, so changes gather while a relay is slow.
  async #send() {
    if (!this.#open || this.#busy) return;
    const event = [...this.#own, ...this.#refills].find(this.#lacks);
    if (!event) return void (this.#wait = FIRST_WAIT_MS);
    const relay = this.#relay;
    this.#busy = true;
    const error = await relay.publish(event).then(() => undefined, (reason) => reason);
    if (this.#relay !== relay) return;
    const goOn = () => {
      this.#busy = false;
      this.#send();
    };
    this.#refusal = error ? String(error.message ?? error).slice(0, 100) : "";
    if (error) {
      // Another phone's page that will never be taken must not hold up this one's.
      if (!/^rate-limited/.test(this.#refusal)) this.#refills = this.#refills.filter((each) => each !== event);
      this.#later(/timed out/.test(this.#refusal) ? () => this.connect() : goOn);
    } else {
      this.#note(event);
      this.#wait = FIRST_WAIT_MS;
      goOn();
    }
    this.changed();
  }
}
