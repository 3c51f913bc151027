// One relay: stays connected, passes on what it holds, and gives it what it lacks.

import { AbstractRelay } from "nostr-tools/abstract-relay";

export const KIND = 30642; // addressable: a relay keeps each phone's latest for each topic
const DIAL_MS = 10_000;
const ANSWER_MS = 4_000; // a relay that takes longer to answer is taken for dead
const PROBE_MS = 20_000;
const GAP_MS = 250; // between two writes
const FIRST_WAIT_MS = 500;
const LONGEST_WAIT_MS = 15_000;
const REST_MS = 8 * 60_000; // a dial and a write after each rest stay under 20 tries an hour

// NIP-01's reasons. Asking again soon would change none of these, and can earn a ban.
const WILL_NOT_PASS = /^(pow|blocked|restricted|invalid|auth-required|payment-required|mute)\b/;
const HAS_IT_ALREADY = /^(duplicate|replaced)\b/;
const TOO_OFTEN = /^rate-limited\b/;
const NO_ANSWER = "no answer";
const KEEPS_NOTHING = "it takes pages and does not keep them";

const expiryOf = (event) => Number(event.tags.find(([name]) => name === "expiration")?.[1] ?? Infinity);
const reasonOf = (error) => String(error?.message ?? error).slice(0, 100);

export const topicOf = (event) => event.tags.find(([name]) => name === "d")?.[1];
export const asText = ({ id, pubkey, created_at, kind, tags, content, sig }) =>
  JSON.stringify({ id, pubkey, created_at, kind, tags, content, sig });
const slotOf = (event) => `${event.pubkey} ${topicOf(event)}`;

export class Mailbox {
  #relay;
  #timers = {};
  #own = [];
  #kept = [];
  #refills = [];
  #has = new Map(); // by slot, the time of the newest event that the relay is known to hold
  #open = false;
  #busy = false;
  #keeps = false; // a write has been read back
  #wait = FIRST_WAIT_MS;
  #lastFailed = -Infinity;
  // Until the relay next works: { reason, retry, isLasting, isResting }. With no retry, for good.
  #failure;

  constructor(url, topics, { heard, changed, anyOtherWorks }) {
    Object.assign(this, { url, topics, heard, changed, anyOtherWorks });
    this.#connect();
  }

  get isFailing() {
    return Boolean(this.#failure);
  }

  report() {
    const failure = this.#failure;
    return {
      url: this.url,
      open: this.#open,
      holds: this.#open && !this.#own.some(this.#lacks),
      refusal: failure?.reason ?? "",
      is_resting: Boolean(failure?.isResting),
      is_given_up: Boolean(failure && !failure.retry),
    };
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
    Object.values(this.#timers).forEach(clearTimeout);
    relay?.close();
  }

  /** Cut short a rest that was only taken because another relay worked. */
  review() {
    const failure = this.#failure;
    if (!failure?.isResting || failure.isLasting || this.anyOtherWorks(this)) return;
    failure.isResting = false;
    this.#after("retry", FIRST_WAIT_MS, failure.retry);
  }

  wake() {
    const failure = this.#failure;
    if (failure && (failure.isResting || !failure.retry)) return;
    this.#wait = FIRST_WAIT_MS;
    this.#connect();
  }

  #after(name, ms, work) {
    clearTimeout(this.#timers[name]);
    this.#timers[name] = setTimeout(work, ms);
  }

  #connect = async () => {
    if (this.#open) queueMicrotask(this.changed);
    this.close();
    this.#has.clear();
    this.#keeps = false;
    // Signatures are checked once, when a page is opened, and not for each relay that brings it.
    const relay = new AbstractRelay(this.url, { verifyEvent: () => true });
    relay.publishTimeout = ANSWER_MS;
    relay.baseEoseTimeout = 2 * DIAL_MS; // after this the library would pretend to an answer
    relay.onnotice = () => {};
    this.#relay = relay;
    const ifCurrent = (work) => (value) => void (this.#relay === relay && work(value));
    relay.onclose = ifCurrent(() => this.#drop(""));
    this.#after("answer", DIAL_MS, () => this.#drop(NO_ANSWER));
    await relay.connect().catch(relay.onclose);
    if (this.#relay !== relay) return relay.close();
    relay.subscribe([{ kinds: [KIND], "#d": this.topics }], {
      onclose: ifCurrent((reason) => this.#drop(reasonOf(reason), { mayRead: !WILL_NOT_PASS.test(reason) })),
      onevent: ifCurrent((event) => {
        this.#note(event);
        this.heard(asText(event));
      }),
      oneose: ifCurrent(() => {
        clearTimeout(this.#timers.answer);
        this.#open = true;
        this.#refills = this.#kept; // only now: later, their own phones are writing them
        this.#after("probe", PROBE_MS, this.#probe);
        this.#send();
        this.changed();
      }),
    });
  };

  /** Resolves to whether the relay has the event with this id, or to NO_ANSWER. */
  #ask(id) {
    return new Promise((resolve) => {
      let isFound = false;
      const asking = this.#relay.subscribe([{ ids: [id] }], {
        onevent: () => (isFound = true),
        oneose: () => {
          resolve(isFound);
          asking.close();
        },
        onclose: () => resolve(true), // it answers, and only dislikes the question
      });
      setTimeout(resolve, ANSWER_MS, NO_ANSWER);
    });
  }

  // A socket can die with no close event, and a phone that only listens would never notice.
  #probe = async () => {
    const relay = this.#relay;
    const answer = await this.#ask("0".repeat(64));
    if (this.#relay !== relay) return;
    if (answer === NO_ANSWER) this.#drop(NO_ANSWER);
    else this.#after("probe", PROBE_MS, this.#probe);
  };

  #drop(reason, { isLasting = false, mayRead = true } = {}) {
    this.close();
    this.#fail(reason, mayRead ? this.#connect : undefined, isLasting || !mayRead);
  }

  #fail(reason, retry, isLasting) {
    // A socket that is lost now and then is routine, so that alone is tried again at once.
    const isRoutine = !TOO_OFTEN.test(reason) && Date.now() - this.#lastFailed > 3 * REST_MS;
    const isResting = Boolean(retry) && (isLasting || (!isRoutine && this.anyOtherWorks(this)));
    this.#failure = { reason, retry, isLasting, isResting };
    this.#lastFailed = Date.now();
    if (retry) this.#after("retry", (isResting ? REST_MS : this.#wait) * (1 + Math.random() / 4), retry);
    this.#wait = Math.min(2 * this.#wait, LONGEST_WAIT_MS);
    this.changed();
  }

  #lacks = (event) => (this.#has.get(slotOf(event)) ?? -1) < event.created_at;

  #note(event) {
    if (this.#lacks(event)) this.#has.set(slotOf(event), event.created_at);
  }

  #goOn = () => {
    this.#busy = false;
    this.#send();
  };

  // One write at a time, and always of the latest, so changes gather while a relay is slow.
  async #send() {
    if (!this.#open || this.#busy) return;
    const isDue = (event) => this.#lacks(event) && expiryOf(event) > Date.now() / 1000;
    const event = [...this.#own, ...this.#refills].find(isDue);
    if (!event) return this.#recover();
    const relay = this.#relay;
    this.#busy = true;
    const reason = await this.#write(event);
    if (this.#relay !== relay) return;
    if (!reason) {
      this.#note(event);
      this.#recover();
      this.#after("gap", GAP_MS, this.#goOn);
      return this.changed();
    }
    if (TOO_OFTEN.test(reason)) return this.#fail(reason, this.#goOn, false); // it can still be read
    if (reason === NO_ANSWER) return this.#drop(reason);
    if (this.#refills.includes(event)) {
      // Another phone's page that will never be taken must not hold up this one's.
      this.#refills = this.#refills.filter((each) => each !== event);
      return this.#after("gap", GAP_MS, this.#goOn);
    }
    this.#drop(reason, { isLasting: reason === KEEPS_NOTHING || WILL_NOT_PASS.test(reason) });
  }

  /** Resolves to why the relay does not have the event, or to nothing if it does. */
  async #write(event) {
    const relay = this.#relay;
    const reason = await relay.publish(event).then(() => "", (error) => reasonOf(error) || "refused");
    if (this.#relay !== relay || HAS_IT_ALREADY.test(reason)) return "";
    if (reason) return /timed out/.test(reason) ? NO_ANSWER : reason;
    if (this.#keeps) return "";
    const answer = await this.#ask(event.id);
    this.#keeps = answer === true;
    return this.#keeps ? "" : answer || KEEPS_NOTHING;
  }

  #recover() {
    this.#wait = FIRST_WAIT_MS;
    if (this.#failure) queueMicrotask(this.changed);
    this.#failure = undefined;
  }
}
