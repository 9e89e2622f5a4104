import {credentials, get} from "./api.js";
import {h, patch} from "./dom.js";
import {drafts} from "./drafts.js";
import {newTablePage} from "./new-table.js";
import {overviewPage} from "./overview.js";
import {settingsPage} from "./settings.js";
import {signInPage} from "./sign-in.js";
import {sqlPage} from "./sql.js";
import {tablePage} from "./table.js";
import {taskPage} from "./task.js";
import {tasksPage} from "./tasks.js";
import {themeChoice} from "./theme.js";
import {badge, empty, notice, tabs} from "./widgets.js";

// A page gets {session, signal, name, parameters}, and returns its content. The signal ends when the user leaves it.
const ROUTES = [
  [/^\/?$/, "Overview", overviewPage],
  [/^\/new-table$/, "New table", newTablePage],
  [/^\/tables\/([^/]+)$/, "Table", tablePage],
  [/^\/tables\/([^/]+)\/settings$/, "Settings", settingsPage],
  [/^\/tasks$/, "Tasks", tasksPage],
  [/^\/tasks\/([^/]+)$/, "Task", taskPage],
  [/^\/sql$/, "SQL", sqlPage],
];
const RETRY_MS = 3000;

const main = document.getElementById("page");
let session = null;
let visit = new AbortController();

function drawHeader(path) {
  const section = /^\/(tasks|sql)/.exec(path)?.[1];
  patch(document.getElementById("top"),
    h("a.brand", {href: "#/"}, h("img", {src: "/console/icon.svg", alt: ""}), "Winnow"),
    session && tabs("Pages", [["Overview", "#/", !section], ["Tasks", "#/tasks", section === "tasks"], ["SQL", "#/sql", section === "sql"]]),
    h("div.row.end",
      session?.admin === false && badge("Read only"),
      session && !credentials.present() && h("a", {href: "/help"}, "API"),
      themeChoice(),
      session && credentials.present() && h("button", {onclick: leave}, "Sign out")));
}

function begin() {
  visit.abort();
  visit = new AbortController();
  return visit.signal;
}

function display(title, content) {
  document.title = `${title} · Winnow`;
  main.replaceChildren(h("div.stack", content));
  (main.querySelector("[autofocus]") ?? main).focus({preventScroll: true});
  scrollTo(0, 0);
}

async function show() {
  const signal = begin();
  const [path, search] = location.hash.slice(1).split(/\?(.*)/s);
  try {
    session ??= await get("/console/api/session", signal);
    drawHeader(path);
    const [pattern, title, page] = ROUTES.find(([each]) => each.test(path)) ?? [/^/, "Not found", notFoundPage];
    const name = decodeURIComponent(pattern.exec(path)[1] ?? "");
    const content = await page({session, signal, name, parameters: new URLSearchParams(search)});
    if (!signal.aborted) display(name ? `${title} ${name}` : title, content);
  } catch (error) {
    if (signal.aborted) return;
    drawHeader(path);
    const content = [notice(error.message, "bad"), h("p", h("a", {href: "#/"}, "Back to the overview"))];
    if (document.title.startsWith("Error")) patch(main.firstChild, content);
    else display("Error", content);
    if (!(error.status < 500)) setTimeout(() => signal.aborted || show(), RETRY_MS);
  }
}

function notFoundPage() {
  return empty("The console has no such page. ", h("a", {href: "#/"}, "Go to the overview."));
}

/** A draft may hold a secret, which whoever signs in next must not see. */
function leave() {
  drafts.clear();
  sessionStorage.clear();
  askToSignIn(false);
}

function askToSignIn(refused) {
  begin();
  session = null;
  credentials.forget();
  drawHeader("");
  display("Sign in", signInPage(refused, show));
}

addEventListener("hashchange", show);
addEventListener("signed-out", () => askToSignIn(credentials.present()));
show();
