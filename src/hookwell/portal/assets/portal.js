// Local times, copy buttons and scroll restoration. Every page and form works without this file.
// theme.py joins the four scripts into one, so they share their top-level names.

const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
const minutes = { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" };
const formats = {
  short: new Intl.DateTimeFormat(undefined, minutes),
  full: new Intl.DateTimeFormat(undefined, { ...minutes, second: "2-digit" }),
  distant: new Intl.DateTimeFormat(undefined, { ...minutes, year: "numeric" }),
  title: new Intl.DateTimeFormat(undefined, { dateStyle: "full", timeStyle: "long" }),
};

function enhance(root) {
  const each = (selector, action) => root.querySelectorAll(selector).forEach(action);
  each("time[data-style]", (time) => {
    time.textContent = formats[time.dataset.style].format(new Date(time.dateTime));
    time.title = formats.title.format(new Date(time.dateTime));
  });
  each("title[data-from]", (title) => {
    title.prepend(`From ${formats.short.format(new Date(title.dataset.from))}: `);
  });
  each("[data-zone]", (label) => (label.textContent = zone));
  each("input[name=zone]", (input) => (input.value = zone));
  each("input[data-instant]", (input) => {
    const instant = Number(input.dataset.instant);
    input.valueAsNumber = instant - new Date(instant).getTimezoneOffset() * 60_000;
  });
  each("[data-add-row], [data-copy], [data-narrow]", (control) => (control.hidden = false));
}

async function copy(button) {
  const source = document.getElementById(button.dataset.copy);
  const label = button.firstChild;
  try {
    await navigator.clipboard.writeText(source.textContent);
    label.textContent = "Copied";
  } catch {
    // An iframe may not have permission to use the clipboard.
    getSelection().selectAllChildren(source);
    label.textContent = document.execCommand("copy") ? "Copied" : "Selected";
  }
  setTimeout(() => (label.textContent = "Copy"), 2000);
}

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-copy]")) copy(target.closest("[data-copy]"));
});

// Back may restore a page from the browser's cache after its sign-in has ended, so reload it.
// The page is hidden and not emptied, so that the reload keeps its scroll position.
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  document.body.classList.add("reloading");
  location.reload();
});

// When the user comes back from a row's page, scrolls that row to where it was on the screen.
// An iframe may not have access to storage. The row is then only scrolled into view.
function restoreRowPosition() {
  const [id, top] = JSON.parse(sessionStorage.getItem("row")) ?? [];
  const isBack = performance.getEntriesByType("navigation")[0]?.type !== "navigate"; // Back may also reload
  const row = (isBack || location.hash === `#${id}`) && document.getElementById(id);
  if (row) sessionStorage.removeItem("row");
  // Wait for the browser's own scrolling, which goes to the top if Back was redirected.
  if (row) setTimeout(() => scrollBy(0, row.getBoundingClientRect().top - top));
  document.addEventListener("click", ({ target }) => {
    const left = target.closest("tr[id]");
    if (left) sessionStorage.setItem("row", JSON.stringify([left.id, left.getBoundingClientRect().top]));
  });
}
addEventListener("load", () => {
  try {
    restoreRowPosition();
  } catch {}
});

// New rows shift a list's first page, so Back must lead to a URL that pins the rows that were shown.
document.addEventListener("click", ({ target, ctrlKey, metaKey, shiftKey }) => {
  const list = target.closest("tr a")?.closest("[data-return]");
  if (list && !(ctrlKey || metaKey || shiftKey)) history.replaceState(null, "", list.dataset.return);
});

// These parameters apply to one page view, so remove them before the user can reload.
const address = new URL(location.href);
if (["done", "at"].some((name) => address.searchParams.has(name))) {
  address.searchParams.delete("done");
  address.searchParams.delete("at");
  history.replaceState(null, "", address);
}

enhance(document);
