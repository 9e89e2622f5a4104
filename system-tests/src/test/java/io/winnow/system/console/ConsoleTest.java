package io.winnow.system.console;

import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.cli.LocalCluster;
import io.winnow.system.support.Api;
import io.winnow.system.support.Gate;
import io.winnow.system.support.ManySegments;
import io.winnow.system.support.OnSharedCluster;
import io.winnow.system.support.TestCluster;
import io.winnow.system.support.TestTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;

/** The console in a real browser. Its screenshots are left in {@code target/console}. */
class ConsoleTest extends OnSharedCluster {
    private static final String MARKUP = "<img src=x onerror=alert(1)><b>bold</b>";

    private static Browser browser;

    @TempDir
    Path folder;

    @BeforeEach
    void openBrowser() {
        if (browser == null) {
            browser = new Browser();
        }
    }

    @AfterEach
    void leavePage() {
        Optional.ofNullable(browser).ifPresent(Browser::leave);
    }

    @AfterAll
    static void closeBrowser() {
        Optional.ofNullable(browser).ifPresent(Browser::close);
    }

    @Test
    void aTableIsCreatedLoadedPreviewedAndMergedWhileItsMapChanges() throws IOException {
        browser.open(api(), "/");
        browser.awaitText("There is no table yet", "Leader", TestCluster.MINION);
        browser.screenshot("empty");
        createOrders();
        load("1.csv", "a,new,1,2026-01-01", "b,new,2,2026-01-01");
        load("2.csv", "a,paid,1,2026-01-02", "c,new,3,2026-01-02");
        load("3.csv", "b,paid,2,2026-01-03");
        browser.awaitText("of 5 stored", "No task is set up");
        assertThat(browser.pixelsOf("wasted")).isPositive();
        assertThat(browser.pixelsOf("plan")).isZero();

        previewAndSave();

        browser.click("Segments");
        browser.awaitText("The next run rewrites 2 segments", "and drops 1 segment.");
        assertThat(browser.pixelsOf("plan")).isPositive();
        browser.screenshot("table");
        browser.click("Run now");
        browser.awaitText("The next run drops 2 segments.", "2 → 1");
        assertThat(browser.pixelsOf("plan")).isZero();
        browser.click("Run now");
        browser.awaitText("The next run has nothing to do.", "of 3 stored");
        assertThat(browser.find("canvas").getDomAttribute("aria-label")).startsWith("1 segment in 1 partition");
        assertThat(browser.pixelsOf("wasted")).isZero();
        Api.waitFor("the curve")
                .untilAsserted(() -> assertThat(browser.find("svg").getDomAttribute("aria-label"))
                        .matches("Segments: now 1, at most [34]"));

        browser.find("canvas").click();
        browser.awaitText(
                api().segments("orders").get(0),
                "100% valid",
                "Too few segments",
                "Written by " + Api.MERGE,
                "2 inputs");
        browser.click(Api.MERGE);
        browser.awaitText("1 of 1", "3 → 3", TestCluster.MINION);
        browser.screenshot("task");
    }

    private void createOrders() throws IOException {
        browser.click("New table");
        String config = browser.valueOf("#config");
        browser.type("#config", config.replace("[\"updated\"]", "[\"absent\"]"));
        browser.click("Create");
        assertThat(browser.find("[role=alert]").getText()).contains("absent");
        api().get("/schemas/orders").error(404, "NOT_FOUND");
        browser.screenshot("new-table");
        browser.type("#config", config);
        browser.click("Create");
        browser.awaitText("The table has no segment yet.", "Nothing compacts this table yet.");
    }

    private void load(String name, String... rows) throws IOException {
        Path file = Files.writeString(folder.resolve(name), "id,status,amount,updated\n" + String.join("\n", rows));
        browser.find("input[type=file]").sendKeys(file.toString());
        browser.awaitText("from " + name + ".");
    }

    private void previewAndSave() throws IOException {
        browser.click("Settings");
        browser.find("fieldset input[type=checkbox]").click();
        browser.type("#setting-bufferTimePeriod", "soon");
        browser.awaitText("bufferTimePeriod is \"soon\"");
        browser.type("#setting-bufferTimePeriod", "9999d");
        browser.awaitText("Too young");
        assertThat(browser.valueOf("#config")).contains("\"bufferTimePeriod\": \"9999d\"");

        browser.type("#config", browser.valueOf("#config").replace("9999d", "0s"));
        assertThat(browser.valueOf("#setting-bufferTimePeriod")).isEqualTo("0s");
        browser.find("fieldset input[type=checkbox]").click();
        assertThat(browser.valueOf("#config")).doesNotContain(Api.MERGE);
        browser.find("fieldset input[type=checkbox]").click();
        browser.type("#setting-schedule", "0 30 4 1 1 ? 2099");
        browser.awaitText("The next run rewrites 2 segments", "04:30", "Not saved");
        assertThat(browser.pixelsOf("plan")).isPositive();
        assertThat(api().get("/tables/orders").text()).doesNotContain(Api.MERGE);
        browser.screenshot("settings");

        browser.click("Segments");
        browser.awaitText("Segment map");
        browser.click("Settings");
        browser.awaitText("Not saved");
        browser.click("Save");
        browser.awaitText("Saved.");
        assertThat(api().get("/tables/orders").text()).contains("\"bufferTimePeriod\":\"0s\"");
    }

    @Test
    void settingsWithPlaceholdersGetFieldsForEachName() {
        TestTable table = keylessTable()
                .schemaWith("/dateTimeFieldSpecs", List.of(Map.of("name", "ts", "dataType", "TIMESTAMP")))
                .with("/task/taskTypeConfigsMap/MergeRollupTask/hourly.bucketTimePeriod", "1h")
                .create();
        browser.open(api(), "/tables/" + table.name() + "/settings");
        assertThat(browser.valueOf("[id='setting-hourly.bucketTimePeriod']")).isEqualTo("1h");

        browser.find("input[aria-label='New level']").sendKeys("daily", Keys.ENTER);
        browser.type("[id='setting-daily.bucketTimePeriod']", "1d");
        browser.find("[id='setting-daily.mergeType'] [value=DEDUP]").click();
        browser.click("Save");
        browser.awaitText("Saved.");

        assertThat(api().get(table.path()).json().findValue("MergeRollupTask")).isEqualTo(Api.json("""
                {"hourly.bucketTimePeriod": "1h", "daily.bucketTimePeriod": "1d", "daily.mergeType": "DEDUP"}"""));
    }

    @Test
    void aFailureIsShownAsTextAndItsDeadLetterIsReplayed() throws IOException {
        TestTable large = upsertTable().create();
        large.append(TestTable.each(0, 100, "a,%d,x"));
        TestTable table = upsertTable()
                .withScripted("maxAttemptsPerTask", 1)
                .withScripted("maxFailuresBeforeDeadLetter", 1)
                .create();
        api().awaitTask(table.startRewrite(List.of(table.append("a,1,x")), context -> {
            throw new IllegalStateException(MARKUP);
        }));

        browser.open(api(), "/");
        browser.awaitText("Needs attention", large.name());
        assertThat(browser.find("tbody tr").getText()).contains(table.name(), "has given up on 1 input");
        browser.screenshot("overview");

        browser.click("Tasks");
        browser.choose("Filter by table", table.name() + "_REALTIME");
        browser.choose("Filter by state", "COMPLETED");
        browser.awaitText("No task matches");
        browser.choose("Filter by state", "FAILED");

        browser.awaitText(MARKUP, "Dead letter", "Created (UTC)");
        assertThat(browser.run("return document.querySelectorAll('main img, main b').length"))
                .isEqualTo(0L);
        browser.screenshot("tasks");

        browser.click("Replay");
        browser.awaitText("may plan 1 input again");
        assertThat(api().get(table.path() + "/quarantine").json()).isEmpty();
    }

    @Test
    void aRunningTaskIsCancelledAndItsTypeSuspended() {
        TestTable table = keylessTable().withScripted("maxAttemptsPerTask", 1).create();
        Gate gate = new Gate();
        String task = table.startRewrite(List.of(table.append("a,1,x")), context -> {
            gate.pass();
            throw new IllegalStateException("It was to be cancelled");
        });
        browser.open(api(), "/tables/" + table.name());
        browser.awaitText("In progress", "0 of 1");

        browser.click("Cancel");
        browser.confirm();
        browser.awaitText("Cancelled on request.");
        assertThat(api().task(task).get("state").asText()).isEqualTo("CANCELLED");
        gate.open();

        browser.click("Suspend");
        browser.button("Resume");
        assertThat(api().get(table.path() + "/compactionStatus").text()).contains("SUSPENDED");
        browser.click("Resume");
        browser.awaitText("On request");
    }

    @Test
    void theMapWorksByKeyboardAndInTheDark() throws IOException {
        TestTable table = upsertTable().withMerge("bufferTimePeriod", "7d").create();
        List<String> segments = List.of(table.append("a,1,x", "a,2,x"), table.append("b,1,x"));
        browser.open(api(), "/tables/" + table.name());
        browser.choose("Plan of", Api.MERGE);
        browser.awaitText("Too young 2");

        browser.find("canvas").sendKeys(Keys.ARROW_RIGHT);
        browser.awaitText("2, 50% valid", "That passes at", "It was appended at version");
        assertThat(browser.find("aside").getText()).contains(segments.get(0));
        browser.find("canvas").sendKeys(Keys.END);
        assertThat(browser.find("aside").getText()).contains(segments.get(1));
        long whole = browser.pixelsOf("valid");
        browser.find("canvas").sendKeys("+");
        assertThat(browser.pixelsOf("valid")).isGreaterThan(whole);

        String light = browser.find("body").getCssValue("background-color");
        browser.choose("Theme", "dark");
        assertThat(browser.find("body").getCssValue("background-color")).isNotEqualTo(light);
        assertThat(browser.pixelsOf("valid")).isGreaterThan(whole);
        browser.screenshot("dark");
    }

    @Test
    void sqlShowsValuesExactlyAndAsText() throws IOException {
        TestTable table = upsertTable().create();
        table.append("a,1,superseded-row", "a,9007199254740993," + MARKUP);
        table.visible();
        browser.open(api(), "/tables/" + table.name());
        browser.click("Query");
        browser.find("[aria-label=Query]").sendKeys(Keys.chord(Keys.CONTROL, Keys.ENTER));
        browser.awaitText("1 row in", "9007199254740993", MARKUP);

        browser.find("input[type=checkbox]").click();
        browser.click("Run");
        browser.awaitText("2 rows in", "superseded-row");
        browser.screenshot("sql");
        browser.type("[aria-label=Query]", "FROM absent");
        browser.click("Run");
        browser.awaitText("There is no table absent");
    }

    @Test
    void aGuardedControllerAsksToSignInAndAReaderChangesNothing() throws IOException {
        Map<String, String> properties = Map.of(
                "controller.port",
                "0",
                "access.admin.credentials",
                "ops:pässword",
                "access.read.credentials",
                "reader-token-0123456789");
        try (LocalCluster guarded = LocalCluster.start(folder, properties, 0, 0)) {
            Api api = new Api(guarded.url());
            for (String path :
                    List.of("/console/api/session", "/console/api/overview", "/console/x.js/../api/overview")) {
                api.get(path).error(401, "UNAUTHORIZED");
            }
            browser.open(api, "/new-table");
            signIn("ops", "wrong");
            browser.awaitText("Those credentials are not known here.");
            browser.screenshot("sign-in");

            signIn("", "reader-token-0123456789");
            browser.awaitText("Read only");
            assertThat(browser.button("Create").isEnabled()).isFalse();

            browser.type("#config", "a draft with a secret");
            browser.click("Sign out");
            signIn("ops", "pässword");
            assertThat(browser.valueOf("#config")).doesNotContain("secret");
            browser.click("Create");
            browser.awaitText("The table has no segment yet.");
            browser.click("Overview");
            browser.awaitText("No minion is live", "No server is live");
        }
        browser.awaitText("The controller does not answer.");
        browser.screenshot("down");
    }

    private static void signIn(String user, String secret) {
        browser.type("[name=user]", user);
        browser.type("[name=secret]", secret + Keys.ENTER);
    }

    @Test
    void thirtyThousandSegmentsAreAllOnTheMap() throws IOException {
        try (ManySegments many = ManySegments.start(folder, 30_000)) {
            browser.open(many.api(), "/tables/many");
            browser.awaitText("The next run rewrites");
            WebElement map = browser.find("canvas");
            assertThat(map.getDomAttribute("aria-label")).startsWith("30,000 segments");
            map.sendKeys(Keys.ARROW_RIGHT, Keys.END);
            browser.awaitText("It was appended at version");
            assertThat((Long) browser.run("return document.querySelectorAll('*').length"))
                    .isLessThan(500);
        }
    }
}
