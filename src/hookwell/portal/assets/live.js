// Refreshes the parts of a page that are marked data-live.

const REFRESH_MILLISECONDS = 3000;
const CONTROLS = "a, button, summary, pre";

function replaceKeepingFocus(region, fresh) {
  const focused = region.contains(document.activeElement) && document.activeElement;
  region.replaceWith(fresh);
  if (focused) {
    [...fresh.querySelectorAll(CONTROLS)].find((one) => one.isEqualNode(focused))?.focus({ preventScroll: true });
  }
}

async function refresh() {
  const url = document.querySelector("main").dataset.liveUrl;
  if (!url) return;
  if (!document.hidden && getSelection().isCollapsed && !document.querySelector("main :active")) {
    const reply = await fetch(url).catch(() => null);
    if (reply?.status === 401) return location.replace(url);
    if (reply?.ok) {
      const page = new DOMParser().parseFromString(await reply.text(), "text/html");
      enhance(page);
      document.querySelector("main").dataset.liveUrl = page.querySelector("main").dataset.liveUrl;
      for (const region of document.querySelectorAll("[data-live]")) {
        const fresh = page.getElementById(region.id);
        if (fresh && !fresh.isEqualNode(region)) replaceKeepingFocus(region, fresh);
      }
    }
  }
  setTimeout(refresh, REFRESH_MILLISECONDS);
}

setTimeout(refresh, REFRESH_MILLISECONDS / 3);
