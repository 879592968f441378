// What forms gain with script. The server alone sees to it that a form acts once.

const BUSY_MILLISECONDS = 15_000; // in case the user stops the request

function addRow(button) {
  const row = button.previousElementSibling.cloneNode(true);
  row.querySelectorAll("input").forEach((input) => (input.value = ""));
  button.before(row);
  row.querySelector("input").focus();
}

function narrow(search) {
  const wanted = search.value.trim().toLowerCase();
  for (const choice of document.getElementById(search.dataset.narrow).children) {
    choice.hidden = !choice.textContent.toLowerCase().includes(wanted);
  }
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (button?.matches("[data-add-row]")) addRow(button);
  // The second half of a double click may land on the page that the first one led to.
  if (button?.type === "submit" && event.detail > 1) event.preventDefault();
});

document.addEventListener("input", ({ target }) => {
  if (target.matches("[data-narrow]")) narrow(target);
  else if (target.form?.matches("[data-unsaved]") && target.name !== "sample") {
    target.form.dataset.unsaved = "yes";
  }
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.matches("[data-narrow]")) event.preventDefault();
});

document.addEventListener("submit", ({ target: form, submitter }) => {
  if (form.dataset.unsaved) form.dataset.unsaved = "";
  submitter?.setAttribute("aria-busy", "true");
  setTimeout(() => submitter?.removeAttribute("aria-busy"), BUSY_MILLISECONDS);
});

addEventListener("beforeunload", (event) => {
  if (document.querySelector("[data-unsaved=yes]")) event.preventDefault();
});

// Browsers ignore autofocus in a frame on another site.
document.querySelector("[autofocus][tabindex]")?.focus();
