"""The HTML pages: the portal for customers, and the console for the operator's staff.

The server renders every page with Jinja, and every page works without JavaScript. A handler reads
a `PageRequest`, calls `hookwell.actions`, which checks access and input, and renders a template.

    routes.py    the table of all pages
    site.py      what every request passes through: sign-in, CSRF check, duplicate submissions
    request/     `PageRequest`, and the parsing of cookies, forms and times
    customer/    the handlers under /portal (their templates are in templates/portal)
    console/     the handlers under /console (their templates are in templates/console)
    common/      features that have pages in both
    forms/       the form that adds or edits a webhook
    rendering/   the Jinja environment, its filters, and the operator's branding

Adding a page
-------------

Write a handler and a template, and add a `PageRoute` to routes.py. site.py then requires a sign-in,
checks the CSRF token, and makes sure that a form that is submitted twice runs only once.

- When a form succeeds, return `request.succeeded(path, name)`. The browser goes to `path`, which
  shows the macro `name` of macros/flash_messages.html. Write that message in the past tense, so
  that it stays true.
- When a form has errors, collect them and render the form again with `errors=`. The macros in
  macros/forms.html show each error at its field.
- To keep a typed secret when the form is shown again, put `request.seal(...)` in a hidden field
  named `sealed`.
- If a form can be larger than 256 KiB, set `limit` on its route.
- If an action destroys or loses something, give it a confirmation page, with the macro
  `confirmation`.
- If an element can change while the page is open, mark it `data-live`, and give it and its rows
  ids. live.js fetches the page every three seconds and updates what differs.
"""
