// What forms gain with script.

function addRow(button) {
  const row = button.previousElementSibling.cloneNode(true);
  row.querySelectorAll("input").forEach((input) => (input.value = ""));
  button.before(row);
  row.querySelector("input").focus();
}

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-add-row]")) addRow(target.closest("[data-add-row]"));
});
