// Conveniences only: every page and form works without this file.

const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
const minutes = { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" };
const formats = {
  short: new Intl.DateTimeFormat(undefined, minutes),
  full: new Intl.DateTimeFormat(undefined, { ...minutes, second: "2-digit" }),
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
  each("input[name=zone]", (input) => (input.value ||= zone));
  each("[data-add-row]", (button) => (button.hidden = false));
  each("[data-copy]", (button) => (button.hidden = false));
}

async function copy(button) {
  const source = document.getElementById(button.dataset.copy);
  const label = button.firstChild;
  try {
    await navigator.clipboard.writeText(source.textContent);
    label.textContent = "Copied";
  } catch {
    // A frame may have no right to the clipboard.
    getSelection().selectAllChildren(source);
    label.textContent = document.execCommand("copy") ? "Copied" : "Selected";
  }
  setTimeout(() => (label.textContent = "Copy"), 2000);
}

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-copy]")) copy(target.closest("[data-copy]"));
});

// Back may bring a page out of the browser's memory after its sign-in has ended.
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  document.body.replaceChildren();
  location.reload();
});

// So that reloading neither repeats a confirmation nor sends another test event.
const address = new URL(document.querySelector("main").dataset.liveUrl || location.href, location.href);
address.searchParams.delete("done");
history.replaceState(null, "", address);

enhance(document);
