// Fetches the page every three seconds and updates the elements that are marked data-live. Shows a
// warning if the page cannot be fetched.

const REFRESH_MILLISECONDS = 3000;
const TIMEOUT_MILLISECONDS = 10_000;
const PRESERVED_ATTRIBUTES = ["open", "aria-busy"]; // set by the user's actions, not by the server

let refreshedAt = new Date();
let refreshTimer = null;

const keyOf = (node) => [node.nodeName, ["id", "action", "href"].map((name) => node.getAttribute?.(name)).find(Boolean)].join();

// Makes `node` equal to `fresh`. Changing only what differs keeps the focus, selection and scrolling.
function update(node, fresh) {
  if (node.isEqualNode(fresh)) return;
  if (node.name === "csrf") return; // the server detects a repeated submission by this token
  if (node.nodeType !== Node.ELEMENT_NODE) {
    node.nodeValue = fresh.nodeValue;
    return;
  }
  for (const name of new Set([...node.getAttributeNames(), ...fresh.getAttributeNames()])) {
    if (PRESERVED_ATTRIBUTES.includes(name)) continue;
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

// Removes messages that are no longer true. A message lists name=value facts in data-while, and is
// removed when one of them is missing from the fresh page's data-facts. If the fresh page has an
// element with the same id, that element replaces the message.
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
  const signal = AbortSignal.timeout(TIMEOUT_MILLISECONDS);
  const response = await fetch(address, { ...options, signal });
  return [response.status, new DOMParser().parseFromString(await response.text(), "text/html")];
}

async function refresh() {
  refreshTimer = null;
  const [status, page] = await fetchPage(location.href, { headers: { "X-Refresh": "1" } }).catch(() => []);
  const hasUnsavedInput = document.querySelector("[data-unsaved=yes]");
  // Navigate with GET, because a reload would submit a rejected form again.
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
