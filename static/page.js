// The page's hands. Python decides everything; this paints what it is given and passes on taps.
// It is JavaScript because both jobs begin before Python has started.
(() => {
  const DOUBLE_TAP_MS = 350;
  const SAME_SPOT_PX = 12;
  const IDLE_MS = 1000;
  const FIELDS = "input, select, textarea";
  const KEPT_REGIONS = ["top", "notices", "lead", "main", "aside", "dock", "nav"];
  const root = document.documentElement;
  const region = (name) => document.getElementById(name);
  const attempt = (work) => {
    try {
      return work();
    } catch {
      return undefined; // blocked storage, or a damaged cache: both only cost a head start
    }
  };

  // Painting

  const shownMarks = { release: root.dataset.release };
  const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

  // The browser's own bar takes the header's colour, which only the style sheet knows.
  function tint() {
    const colour = getComputedStyle(region("top")).backgroundColor;
    for (const each of document.querySelectorAll("meta[name=theme-color]")) each.content = colour;
  }

  // Setting a title sends a message to the browser's own process, even if it is the same.
  function entitle(title) {
    if (document.title !== title) document.title = title;
  }

  function mark(marks) {
    const look = () => `${root.dataset.accent} ${root.dataset.scheme}`;
    const before = look();
    for (const [name, value] of Object.entries(marks)) {
      if (name === "title") entitle(value === "Tallybones" ? value : `${value} · Tallybones`);
      else if (root.dataset[name] !== value) root.dataset[name] = value;
    }
    const { theme } = root.dataset;
    const scheme = theme === "dark" || (theme !== "light" && systemIsDark.matches) ? "dark" : "light";
    if (root.dataset.scheme !== scheme) root.dataset.scheme = scheme;
    if (look() !== before) requestAnimationFrame(tint);
  }
  systemIsDark.addEventListener("change", () => mark({}));
  mark({});

  let python;
  let painting = false;

  const morphing = {
    morphStyle: "innerHTML",
    callbacks: {
      beforeAttributeUpdated: (name) => name !== "open", // folds stay as the player left them
      beforeNodeMorphed(old, fresh) {
        if (old.id !== fresh.id || !old.matches) return true;
        if (fresh.hasAttribute("data-same")) return false;
        // What has been typed or chosen is no part of a node's equality.
        if (old.isEqualNode(fresh) && !old.matches(FIELDS) && !old.querySelector(FIELDS)) return false;
        if (old.matches("[data-box]")) {
          const unheard = !python && old.value !== old.defaultValue;
          // Saving trims a text, but whoever is still in the box wants the space they just typed.
          const trimmed = old === document.activeElement && old.value.trim() === fresh.value;
          if (unheard || trimmed) fresh.value = old.value;
        }
        return !old.matches("[data-keep]");
      },
    },
  };

  function fill(holder, html) {
    // Morphing keeps focus, folds and typing. With nothing of the old to keep, replacing is quicker.
    const isNewResult = holder.id === "lead" && [...holder.children].every((old) => old.id && !html.includes(old.id));
    if (isNewResult || holder.id === "announce") {
      holder.innerHTML = html;
      return;
    }
    const parsed = document.createElement("div"); // Given text, idiomorph would make a whole document.
    parsed.innerHTML = html;
    Idiomorph.morph(holder, [...parsed.childNodes], morphing);
  }

  // The style sheet could ask with :has(), but would then restyle the page at every paint.
  function noteLayout() {
    region("page").classList.toggle("awaits-roll", Boolean(region("lead").querySelector(".waiting")));
    region("page").classList.toggle("under-refusal", Boolean(region("message").querySelector(".refusal")));
    region("foot").classList.toggle("bare", !region("nav").firstChild);
  }

  function seekUnsaved() {
    for (const fold of document.querySelectorAll("details")) {
      if (fold.querySelector("[data-unsaved]")) fold.open = true;
    }
    // In the next frame, since a new screen is first scrolled to its top.
    requestAnimationFrame(() => document.querySelector("#notices textarea, .unsaved")?.scrollIntoView({ block: "center" }));
  }

  const unpostedLine = () => region("dock").querySelector("[data-write]")?.value;

  // A journal is read downwards, so it opens at its mark or its end, and its end stays in view.
  // Adding a line goes to the end from anywhere, since that is where the line appears.
  function followJournal(was, wasAtEnd, wasWriting) {
    const journal = document.querySelector(".journal");
    const toEnd = () => scrollTo(0, root.scrollHeight);
    if (!journal) return;
    if (journal.id === was) {
      if (wasAtEnd || (wasWriting && !unpostedLine())) toEnd();
      return;
    }
    // In the next frame, since a new screen is first scrolled to its top, or to where it was left.
    requestAnimationFrame(() => {
      if (scrollY) return;
      const mark = journal.querySelector("[data-opens-here]");
      if (mark) mark.scrollIntoView({ block: "start" });
      else if (region("dock").querySelector("[data-write]")) toEnd();
    });
  }

  // Work that Python has put off. Each piece runs once, whichever of its cues comes first.
  function putOff() {
    const waiting = [];
    return { add: (work) => waiting.push(work), run: () => waiting.splice(0).forEach((work) => work()) };
  }
  const restOfScreen = putOff();
  const idleWork = putOff();
  let idleTimer;
  for (const cue of ["pointerdown", "keydown", "click"]) addEventListener(cue, restOfScreen.run, true);

  function afterPaint(work) {
    const { add, run } = putOff();
    add(work);
    requestAnimationFrame(() => setTimeout(run));
    setTimeout(run, 250); // a hidden tab paints no frames
  }

  // Python builds only the folds that are open.
  document.addEventListener("toggle", ({ target }) => {
    if (!target.open || !target.querySelector(":scope > .stack:empty")) return;
    const top = scrollY;
    python?.redraw();
    scrollTo(0, top); // A journal follows its end as it grows, but this is to be read from the top.
  }, true);

  const whoseTurn = () => document.querySelector("#main [data-fighter][aria-current]");

  // Scrolling lays the page out. Done with the frame, and not within the tap, that happens only once.
  const showWhoseTurn = () => whoseTurn()?.firstElementChild.scrollIntoView({ block: "nearest" });
  const scrollWithFrame = (top) => void requestAnimationFrame(() => scrollTo(0, top));

  function paint(json) {
    const { regions, marks: { seek, ...marks } } = JSON.parse(json);
    const focused = document.activeElement;
    const home = focused?.closest("#dock, #lead");
    const turn = whoseTurn();
    const journal = document.querySelector(".journal")?.id;
    const wasAtEnd = journal && scrollY + innerHeight > root.scrollHeight - 80;
    const wasWriting = journal && unpostedLine();
    painting = true;
    try {
      for (const [id, html] of Object.entries(regions)) fill(region(id), html);
    } finally {
      painting = false;
    }
    noteLayout();
    if (seek !== undefined) seekUnsaved();
    if (regions.main !== undefined) followJournal(journal, wasAtEnd, wasWriting);
    if (turn && turn !== whoseTurn()) requestAnimationFrame(showWhoseTurn);
    if (focused && !focused.isConnected && document.activeElement === document.body) {
      const heir = home?.querySelector("#pad, [data-roll]") ?? region("page");
      heir.focus({ preventScroll: true });
    } else if (regions.dock && region("pad") && !region("pad").contains(document.activeElement)) {
      region("pad").focus({ preventScroll: true });
    }
    for (const name of ["route", "live"]) if (!(name in marks)) delete root.dataset[name];
    mark(marks);
    Object.assign(shownMarks, { accent: marks.accent, theme: marks.theme, title: marks.title });
    clearTimeout(idleTimer);
    idleTimer = setTimeout(idleWork.run, IDLE_MS);
  }

  function paintStill({ regions, marks }) {
    for (const name of KEPT_REGIONS) region(name).innerHTML = regions[name] ?? "";
    noteLayout();
    mark(marks);
  }

  function paintSaved(text) {
    const saved = JSON.parse(text);
    if (saved?.marks.release !== root.dataset.release) return false;
    if (saved.route !== undefined && saved.route !== location.hash) return false;
    paintStill(saved);
    // These markers promise a live page.
    for (const marker of ["data-outcome", "data-odds"]) {
      for (const each of document.querySelectorAll(`[${marker}]`)) each.removeAttribute(marker);
    }
    return true;
  }

  const isAtHome = () => /^#?\/?$/.test(location.hash);

  function paintBeforePython() {
    const atHome = isAtHome();
    if (atHome && attempt(() => paintSaved(localStorage.getItem("tallybones.cache.home")))) return;
    const isNew = !attempt(() => Object.keys(localStorage).some((key) => key.startsWith("tallybones.character.")));
    const isRoll = /^#\/(dice|\w+\/\w)/.test(location.hash);
    const name = isRoll ? "roll" : atHome && isNew ? "welcome" : "waiting";
    const screens = JSON.parse(region("prerendered").text);
    const opening = screens[`play-${/^#\/play\?game=(\w+)$/.exec(location.hash)?.[1]}`];
    const invite = /^#\/live\?(.*&)?join=/.test(location.hash) && screens.invite;
    // With no accent at all, the welcome fetches no font while Python is still downloading.
    delete root.dataset.accent;
    paintStill(opening || invite || screens[name]);
  }

  const paintFirst = () => attempt(() => paintSaved(sessionStorage.getItem("tallybones.screen"))) || paintBeforePython();
  function paintWithAllStyle() {
    document.body.append(region("later-style").content);
    paintFirst();
  }
  // Only the play screen and the welcome have all the style that they need by now.
  if (isAtHome()) paintFirst();
  else addEventListener("DOMContentLoaded", paintWithAllStyle);

  const keepScreen = () => {
    if (!python) return;
    restOfScreen.run();
    leaveBox(); // a phone may be put to sleep in the middle of a word
    idleWork.run();
    const regions = Object.fromEntries(KEPT_REGIONS.map((id) => [id, region(id).innerHTML]));
    const text = JSON.stringify({ regions, marks: shownMarks, route: location.hash });
    attempt(() => sessionStorage.setItem("tallybones.screen", text));
  };
  addEventListener("pagehide", keepScreen);
  document.addEventListener("visibilitychange", keepScreen);
  addEventListener("hashchange", () => python || paintBeforePython());

  // Taps

  const firstRoute = location.hash;
  const kept = [];
  let last = {};
  let saveOwed = false;

  function send(action, form, event, repeats) {
    const route = location.hash;
    const tap = JSON.stringify({ action, form, route });
    const again = action === last.action;
    // Someone waiting for Python may well tap again, however long after.
    if (again && !repeats && (!python || event.timeStamp - last.time < DOUBLE_TAP_MS)) return;
    if (python) python.tap(tap);
    else {
      kept.push(tap);
      root.dataset.waiting = "";
    }
    last = { action, time: performance.now() };
  }
  addEventListener("popstate", () => (last = {}));

  // A tap can replace what it hit, and then a double tap's second half lands on something new.
  let touched;
  const targetOf = (control) => control.dataset.act ?? control.getAttribute("href");
  function isStray(event) {
    if (!touched || !event.detail) return false; // a key press has no detail
    const { control, target } = touched;
    const unchanged = "repeats" in control.dataset || targetOf(control) === target;
    if (control.isConnected && unchanged) return false;
    if ("roll" in control.dataset && event.target.closest("[data-roll]")) return false;
    const moved = Math.hypot(event.clientX - touched.x, event.clientY - touched.y);
    return moved < SAME_SPOT_PX && event.timeStamp - touched.time < DOUBLE_TAP_MS;
  }

  document.addEventListener("click", (event) => {
    if (isStray(event)) return event.preventDefault();
    const control = event.target.closest("a, button");
    const { clientX: x, clientY: y, timeStamp: time } = event;
    touched = control && { control, target: targetOf(control), x, y, time };
    const button = event.target.closest("button[data-act]");
    // The paint may morph this button into a form's own, which the same click would then submit.
    if (button) event.preventDefault();
    // Safari leaves the focus in a box. It is saved first, since that may rename what a button acts on.
    if (button && document.activeElement?.matches("[data-box]:not([data-adds])")) document.activeElement.blur();
    if (saveOwed) leaveBox();
    if (button) send(button.dataset.act, {}, event, "repeats" in button.dataset);
  });
  document.addEventListener("submit", (event) => {
    event.preventDefault();
    const form = event.target;
    if (form.dataset.act) send(form.dataset.act, Object.fromEntries(new FormData(form)), event);
  });
  document.addEventListener("change", async (event) => {
    const field = event.target;
    if (field.dataset.act) send(field.dataset.act, { to: field.value }, event, true);
    if (field.type !== "file" || !field.files.length) return;
    const [file] = field.files;
    // Python refuses an oversized file by its size, so no more than this is ever read.
    const data = await file.slice(0, Number(field.dataset.most)).arrayBuffer();
    field.value = "";
    python?.file(file.size, new Uint8Array(data));
  });

  // Typing

  document.addEventListener("input", (event) => {
    const { name, value, dataset, type } = event.target;
    const label = event.target.getAttribute("aria-label");
    if (dataset.box) send("box.type", { ...dataset, label, to: value }, event, true);
    if ("draft" in dataset) send(type === "select-one" ? "form.set" : "form.type", { [name]: value }, event, true);
  });

  // A paint can remove the box in focus. Python is busy then, and has the text already.
  function leaveBox() {
    saveOwed = false;
    if (python && !painting) python.tap(JSON.stringify({ action: "box.leave", form: {} }));
  }

  // Saving can move what is below the box out from under a press, so it waits for the click.
  let pressing = false;
  document.addEventListener("mousedown", (event) => {
    pressing = Boolean(event.target.closest("a, button, summary"));
    setTimeout(() => (pressing = false));
  });
  document.addEventListener("focusout", (event) => {
    if (!event.target.dataset?.box) return;
    if (pressing) saveOwed = true;
    else leaveBox();
  });

  // Left to the browser, Enter in any box of a form would press the form's main button.
  document.addEventListener("keydown", (event) => {
    const field = event.target;
    if (event.key !== "Enter" || event.isComposing || !field.matches("input[type=text]")) return;
    event.preventDefault();
    if (event.repeat) return;
    if (field.dataset.adds) field.nextElementSibling.click();
    else if (field.dataset.enter) send(field.dataset.enter, {}, event);
    else field.blur();
  });

  window.tallybones ??= {};
  window.tallybones.page = {
    paint,
    firstRoute: () => firstRoute,
    openFolds: () => [...document.querySelectorAll("details[open]")].map(({ id }) => id).join(" "),
    connect(tap, file, redraw) {
      python = { tap, file, redraw };
      for (const each of kept.splice(0)) tap(each);
      delete root.dataset.waiting;
    },
    scrollWithFrame,
    afterPaint,
    beforeNextTap(work) {
      restOfScreen.add(work);
      afterPaint(restOfScreen.run);
    },
    whenIdle: (work) => void idleWork.add(work),
    whenSettled: (promise, done) => void promise.then(() => done(true), () => done(false)),
    stored(area, prefix) {
      const ours = Object.entries(window[area]).filter(([key]) => key.startsWith(prefix));
      return JSON.stringify(Object.fromEntries(ours));
    },
  };
})();
