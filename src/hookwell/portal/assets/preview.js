// Updates the preview in a webhook's form, and the hints that depend on its fields, as the user types.

const TYPING_PAUSE_MILLISECONDS = 300;
const PREVIEWED = [
  ...["url", "auth", "auth_token_url", "event_type", "events"],
  ...["filter", "format", "template", "sample", "default_sample"],
];

function keepPreviewCurrent(pane) {
  const { elements: fields } = pane.closest("form");
  const part = pane.closest("details");
  let timer = null;
  let lastSent = null;
  let isFetching = false;

  function previewedValues() {
    const values = new URLSearchParams({ csrf: fields.csrf.value, webhook: pane.dataset.webhook });
    for (const [name, value] of new FormData(pane.closest("form"))) {
      if (PREVIEWED.includes(name)) values.append(name, value);
    }
    if (!part.open) values.delete("sample"); // without a sample, the server evaluates nothing
    return values;
  }

  // Only one request is in flight at a time, so that an old response cannot replace a newer one.
  async function fetchPreview() {
    const body = previewedValues();
    if (isFetching || String(body) === lastSent) return;
    [isFetching, lastSent] = [true, String(body)];
    const [status, page] = await fetchPage(pane.dataset.preview, { method: "POST", body }).catch(() => []);
    isFetching = false;
    if (String(previewedValues()) !== lastSent) return fetchPreview();
    if (status === 200) show(page);
    else showFailure(page?.getElementById("problem")?.textContent ?? "Check your connection and your sign-in.");
  }

  function show(page) {
    enhance(page);
    const sample = page.getElementById("sample")?.value;
    for (const fresh of [...page.body.children]) {
      const shown = document.getElementById(fresh.id);
      // The user may have the list of samples open, so update it only if the selection changed.
      if (shown && (fresh.id !== "sample" || sample !== shown.value)) update(shown, fresh);
    }
    if (sample) fields.sample.value = sample;
    lastSent = String(previewedValues());
    for (const name of ["filter", "template"]) {
      if (document.getElementById(`${name}-error`)) fields[name].setAttribute("aria-invalid", "true");
      else fields[name].removeAttribute("aria-invalid");
    }
    fields.preview.hidden = true;
  }

  function showFailure(reason) {
    const notice = Object.assign(document.createElement("p"), { className: "notice warn" });
    notice.textContent = `The preview could not be updated. ${reason}`;
    document.getElementById("preview-result").replaceChildren(notice);
    document.getElementById("rendered").replaceChildren();
    fields.preview.hidden = false;
    lastSent = null;
  }

  function useFormat(format) {
    fields.format.value = format;
    part.open = part.parentElement.open = true;
    fields.format.focus();
    fields.format.dispatchEvent(new Event("input", { bubbles: true }));
  }

  document.addEventListener("input", ({ target }) => {
    if (!PREVIEWED.includes(target.name)) return;
    clearTimeout(timer);
    timer = setTimeout(fetchPreview, TYPING_PAUSE_MILLISECONDS);
  });
  document.addEventListener("click", (event) => {
    const button = event.target.closest("button[name=preview], button[name=use_format]");
    if (!button) return;
    event.preventDefault();
    if (button.name === "use_format") useFormat(button.value);
    fetchPreview();
  });
  part.addEventListener("toggle", () => part.open && fetchPreview());
  if (part.open) lastSent = String(previewedValues()); // the page came with its preview
  fields.preview.hidden = true;
}

document.querySelectorAll("fieldset:enabled [data-preview]").forEach(keepPreviewCurrent);
