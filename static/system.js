// What the page says about its own start: progress, failure, a waiting update.
// Written in ES5, because it must also run in the browsers that it turns away.
(function () {
  "use strict";

  var STALL_MS = 45000;
  var PAINT_MS = 100; // the longest that the start waits to hear of the first paint
  var TOO_OLD =
    "This browser is too old, or has WebAssembly switched off (as Lockdown Mode does). " +
    "Use Safari 16.4, Chrome 112, Firefox 121 or later.";
  var NOT_LOADED = "A part of the app did not load. Check the connection and try again.";
  var STALLED = "Nothing has arrived for a while. Check the connection, then wait or try again.";
  // An iPad calls itself a Mac, but no Mac has a touch screen.
  var IOS =
    /iPhone|iPad|iPod/.test(navigator.userAgent) ||
    (/Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 1);

  var bootUrl = document.currentScript.getAttribute("data-boot");
  var cards = {};
  var stallTimer;

  function show(name) {
    hide(name);
    cards[name] = document.getElementById("system-" + name).content.children[0].cloneNode(true);
    return document.getElementById("system").appendChild(cards[name]);
  }

  function hide(name) {
    if (cards[name]) cards[name].remove();
    delete cards[name];
  }

  function part(card, name) {
    return card.querySelector('[data-part="' + name + '"]');
  }

  // The raw strings, so that even saves which Python could not read get out whole.
  function savesAsText() {
    var storage = {};
    for (var i = 0; i < localStorage.length; i++) {
      var key = localStorage.key(i);
      if (/^tallybones\.(?!cache\.|live)/.test(key)) storage[key] = localStorage.getItem(key);
    }
    return JSON.stringify({ app: "tallybones", storage: storage });
  }

  function save(text, refused) {
    var now = new Date();
    var today = new Date(now - now.getTimezoneOffset() * 60000).toISOString().slice(0, 10);
    var file = new File([text], "tallybones-" + today + ".txt", { type: "text/plain" });
    // A Home Screen app has nowhere to download to.
    if (IOS && navigator.standalone) {
      if (!navigator.canShare) return refused();
      return navigator.share({ files: [file] }).catch(function (error) {
        if (error.name !== "AbortError") refused();
      });
    }
    var link = document.createElement("a");
    link.href = URL.createObjectURL(file);
    link.download = file.name;
    link.click();
  }

  function offerExport(card) {
    try {
      part(card, "saves").value = savesAsText();
    } catch (blocked) {
      part(card, "export").remove();
      part(card, "saves").value = "This browser blocks storage, so there are no saves.";
      return;
    }
    part(card, "saves").onfocus = function () {
      this.select();
    };
    part(card, "export").onclick = function () {
      save(savesAsText(), function () {
        part(card, "saves").parentNode.open = true;
        part(card, "saves").focus();
      });
    };
  }

  // A file lost from the offline copy cannot be fetched again once the host has a newer release.
  // This is not left to the start-up modules, because the lost file may be one of them.
  function takeNextRelease() {
    var workers = navigator.serviceWorker;
    var controller = workers && workers.controller;
    if (!controller || controller.scriptURL !== new URL("sw.js", location).href) return;
    workers.addEventListener("controllerchange", reload);
    workers.ready.then(function (registration) {
      function take() {
        if (registration.waiting) registration.waiting.postMessage("take over");
        if (registration.installing) registration.installing.onstatechange = take;
      }
      registration.addEventListener("updatefound", take);
      take();
      registration.update().catch(function () {});
    });
  }

  function reload() {
    location.reload();
  }

  function fail(cause, detail) {
    clearTimeout(stallTimer);
    hide("starting");
    var card = show("failure");
    part(card, "cause").textContent = cause;
    part(card, "detail").textContent = detail || "";
    part(card, "alert").setAttribute("role", "alert");
    part(card, "retry").onclick = reload;
    offerExport(card);
    if (cause === NOT_LOADED) takeNextRelease();
  }

  // A dead connection often gives no error at all. The start goes on, and may still succeed.
  function watchForStall() {
    clearTimeout(stallTimer);
    stallTimer = setTimeout(fail, STALL_MS, STALLED);
  }

  window.tallybones = window.tallybones || {};
  window.tallybones.system = {
    IOS: IOS,
    NOT_LOADED: NOT_LOADED,
    TOO_OLD: TOO_OLD,
    fail: fail,

    progress: function (fraction) {
      if (!cards.starting) return;
      cards.starting.querySelector("progress").value = fraction;
      watchForStall();
    },

    started: function () {
      clearTimeout(stallTimer);
      hide("starting");
      hide("failure");
    },

    offerUpdate: function (accept) {
      var card = show("update");
      part(card, "update").onclick = accept;
      part(card, "later").onclick = function () {
        hide("update");
      };
    },
  };

  function boot() {
    var script = document.createElement("script");
    script.type = "module";
    script.src = bootUrl;
    script.onerror = function () {
      fail(NOT_LOADED, bootUrl);
    };
    addEventListener("error", function (event) {
      if (cards.starting && event.error instanceof SyntaxError) fail(TOO_OLD, event.message);
    });
    document.head.appendChild(script);
    document.head.appendChild(document.getElementById("system-preloads").content);
    document.body.appendChild(document.getElementById("later-style").content);
    watchForStall();
  }

  function bootOncePainted() {
    var timer = setTimeout(go, PAINT_MS);
    var paints = new PerformanceObserver(go);
    paints.observe({ type: "paint", buffered: true });

    function go() {
      clearTimeout(timer);
      paints.disconnect();
      boot();
    }
  }

  // Pyodide needs WebAssembly exceptions.
  if (!(window.WebAssembly && WebAssembly.Tag)) return fail(TOO_OLD);

  show("starting");
  // The start would compete with drawing the last screen, so that is shown first.
  if (document.hidden) return boot();
  requestAnimationFrame(bootOncePainted);
})();
