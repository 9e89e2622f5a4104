import {credentials} from "./api.js";
import {h} from "./dom.js";
import {notice} from "./widgets.js";

export function signInPage(refused, retry) {
  const user = h("input", {name: "user", autocomplete: "username", autofocus: true});
  const secret = h("input", {name: "secret", type: "password", autocomplete: "current-password", required: true});
  const onsubmit = event => {
    event.preventDefault();
    credentials.remember(user.value.trim(), secret.value);
    retry();
  };
  return h("form.card.narrow", {onsubmit},
    h("h1", "Sign in"),
    h("p.muted", "Use an entry of the controller's ", h("code", "access.admin.credentials"), " or ", h("code", "access.read.credentials"),
      ". It is kept until you close this tab."),
    refused && notice("Those credentials are not known here.", "bad"),
    h("label.above", "User ", h("span.muted", "(empty for a token)"), user),
    h("label.above", "Password or token", secret),
    h("button.primary", "Sign in"));
}
