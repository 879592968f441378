// Keeps the regions marked data-live current, and says so when it cannot.

const REFRESH_MILLISECONDS = 3000;
const PATIENCE_MILLISECONDS = 10_000;
const USERS_OWN = ["open", "aria-busy"]; // attributes that a refresh leaves alone

let refreshedAt = new Date();
let refreshTimer = null;

const keyOf = (node) => [node.nodeName, ["id", "action", "href"].map((name) => node.getAttribute?.(name)).find(Boolean)].join();

// Changes only what differs, which keeps the focus, the selection and every scroll position.
function update(node, fresh) {
  if (node.isEqualNode(fresh)) return;
  if (node.name === "csrf") return; // by which the server knows a form that is sent twice
  if (node.nodeType !== Node.ELEMENT_NODE) {
    node.nodeValue = fresh.nodeValue;
    return;
  }
  for (const name of new Set([...node.getAttributeNames(), ...fresh.getAttributeNames()])) {
    if (USERS_OWN.includes(name)) continue;
    if (fresh.hasAttribute(name)) node.setAttribute(name, fresh.getAttribute(name));
    else node.removeAttribute(name);
  }
  const rest = [...node.childNodes];
  for (const wanted of [...fresh.childNodes]) {
    const at = rest.findIndex((one) => keyOf(one) === keyOf(wanted));
    if (at === 0 || (at > 0 && wanted.id)) {
      rest.splice(0, at).forEach((gone) => gone.remove());
      update(rest.shift(), wanted);
    } else {
      node.insertBefore(wanted, rest[0] ?? null);
    }
  }
  rest.forEach((gone) => gone.remove());
}

// A message names the facts that it depends on in data-while, and goes once one of them is no longer
// in the page's data-facts. An element with the same id in the fresh page takes its place.
function expireMessages(page) {
  const facts = [...page.querySelectorAll("[data-facts]")].flatMap((one) => one.dataset.facts.split(" "));
  for (const message of document.querySelectorAll("[data-while]")) {
    if (message.dataset.while.split(" ").every((fact) => facts.includes(fact))) continue;
    message.replaceWith(page.getElementById(message.id) ?? "");
  }
}

function markStale(reason) {
  const text = reason
    ? `This page is out of date. It was last updated ${formats.full.format(refreshedAt)}. ${reason}`
    : "";
  const notice = document.getElementById("stale");
  if (notice.textContent !== text) notice.textContent = text;
}

async function fetchPage(address, options) {
  const signal = AbortSignal.timeout(PATIENCE_MILLISECONDS);
  const reply = await fetch(address, { ...options, signal });
  return [reply.status, new DOMParser().parseFromString(await reply.text(), "text/html")];
}

async function refresh() {
  refreshTimer = null;
  const [status, page] = await fetchPage(location.href, { headers: { "X-Refresh": "1" } }).catch(() => []);
  // By GET, as a reload would send a refused form again.
  const hasUnsavedInput = document.querySelector("[data-unsaved=yes]");
  if (status === 401 && !hasUnsavedInput) return location.replace(location.pathname + location.search);
  if (status === 401) {
    markStale("Your sign-in has ended. Copy what you have typed before you sign in again.");
  } else if (status === 200 && page.querySelector("[data-live]")) {
    enhance(page);
    for (const region of document.querySelectorAll("[data-live]")) {
      const fresh = page.getElementById(region.id);
      if (fresh) update(region, fresh);
    }
    expireMessages(page);
    refreshedAt = new Date();
    markStale(null);
  } else {
    markStale(page?.getElementById("problem")?.textContent ?? "The server cannot be reached.");
  }
  refreshAfter(REFRESH_MILLISECONDS);
}

function refreshAfter(milliseconds) {
  clearTimeout(refreshTimer);
  refreshTimer = setTimeout(() => document.hidden || refresh(), milliseconds);
}

if (document.querySelector("[data-live]") && !document.getElementById("problem")) {
  refreshAfter(REFRESH_MILLISECONDS / 6);
  document.addEventListener("visibilitychange", () => refreshTimer && refreshAfter(0));
}
