package io.winnow.system.console;

import static org.assertj.core.api.Assertions.assertThat;

import io.winnow.system.support.Api;
import io.winnow.system.support.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.logging.Level;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.NoSuchElementException;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.StaleElementReferenceException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

/** Headless Chromium, which can reach nothing but loopback. Each step waits until the page lets it succeed. */
final class Browser implements AutoCloseable {
    private static final Path SCREENSHOTS = Path.of("target", "console");

    private final ChromeDriver driver;

    /** It skips the test if Chromium or its driver is not installed. */
    Browser() {
        ChromeOptions options = new ChromeOptions()
                .setBinary(Programs.need("chromium").toFile())
                .addArguments(
                        "--headless=new",
                        "--window-size=1360,1500",
                        "--disable-gpu",
                        "--disable-quic",
                        "--disable-dev-shm-usage",
                        "--disable-component-update",
                        "--no-proxy-server",
                        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox");
        }
        options.setCapability("goog:loggingPrefs", Map.of(LogType.BROWSER, Level.SEVERE.getName()));
        driver = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(Programs.need("chromedriver").toFile())
                        .build(),
                options);
    }

    void open(Api api, String page) {
        driver.get(api.url() + "/#" + page);
    }

    WebElement find(String css) {
        return once(css, () -> driver.findElement(By.cssSelector(css)));
    }

    WebElement button(String text) {
        return once(
                text,
                () -> driver.findElement(By.xpath("(//a|//button|//summary)[normalize-space()='%s']".formatted(text))));
    }

    /** A link, a button or a summary. */
    void click(String text) {
        once(text, () -> {
            WebElement element = button(text);
            boolean enabled = element.isEnabled();
            if (enabled) {
                element.click();
            }
            return enabled ? element : null;
        });
    }

    void confirm() {
        driver.switchTo().alert().accept();
    }

    /** In place of what the field holds. */
    void type(String css, String text) {
        find(css).sendKeys(Keys.chord(Keys.CONTROL, "a"), Keys.DELETE, text);
    }

    void choose(String label, String value) {
        find("select[aria-label='%s'] option[value='%s']".formatted(label, value))
                .click();
    }

    String valueOf(String css) {
        return find(css).getDomProperty("value");
    }

    String text() {
        return find("body").getText();
    }

    void awaitText(String... parts) {
        Api.waitFor("the page").untilAsserted(() -> assertThat(text()).contains(parts));
    }

    Object run(String script) {
        return driver.executeScript(script);
    }

    /** How many of the map's pixels have this colour of the style sheet. */
    long pixelsOf(String colour) {
        return (Long) driver.executeAsyncScript("""
                const [name, done] = arguments;
                import("/console/theme.js").then(({colours}) => {
                  const wanted = colours(name)[name].match(/\\d+/g).map(Number);
                  const canvas = document.querySelector("canvas");
                  const {data} = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
                  let found = 0;
                  for (let at = 0; at < data.length; at += 4) found += wanted.every((part, index) => data[at + index] === part);
                  done(found);
                });""", colour);
    }

    /** For people to look at. */
    void screenshot(String name) throws IOException {
        Files.write(
                Files.createDirectories(SCREENSHOTS).resolve(name + ".png"), driver.getScreenshotAs(OutputType.BYTES));
    }

    /** Fails if a script has thrown, or the page has asked for what its policy forbids, such as another host. */
    void leave() {
        run("if (location.protocol === 'http:') { sessionStorage.clear(); localStorage.clear(); }");
        driver.get("about:blank");
        assertThat(driver.manage().logs().get(LogType.BROWSER).getAll())
                .map(LogEntry::getMessage)
                .allMatch(message -> message.matches(
                        ".*Failed to load resource: (the server responded|net::ERR_CONNECTION_REFUSED).*"));
    }

    private static <T> T once(String what, Callable<T> step) {
        return Api.waitFor(what)
                .ignoreExceptionsMatching(
                        e -> e instanceof NoSuchElementException || e instanceof StaleElementReferenceException)
                .until(step, Objects::nonNull);
    }

    @Override
    public void close() {
        driver.quit();
    }
}
