package dev.foldsmith.system;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;

/** Headless Chromium, which can reach the loopback interface alone. */
final class Browser implements AutoCloseable {
    private static final int MAX_TABS = 60;

    final ChromeDriver driver;

    Browser() {
        ChromeOptions options = new ChromeOptions()
                .addArguments(
                        "--headless",
                        "--no-sandbox",
                        "--disable-gpu",
                        "--disable-dev-shm-usage",
                        "--disable-quic",
                        "--no-first-run",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync",
                        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost");
        onPath("chromium").ifPresent(options::setBinary);
        driver = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(onPath("chromedriver")
                                .orElseThrow(() -> new AssertionError("chromedriver is not on the path")))
                        .build(),
                options);
    }

    /** Whether the browser's tests run. Where tools are required, they run without one too, and fail. */
    static boolean isExpected() {
        return Boolean.getBoolean("foldsmith.requireTools")
                || onPath("chromedriver").isPresent();
    }

    private static Optional<File> onPath(String program) {
        return Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .map(folder -> new File(folder, program))
                .filter(File::canExecute)
                .findFirst();
    }

    void resize(int width, int height) {
        driver.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", false));
    }

    WebElement find(String selector) {
        return driver.findElement(By.cssSelector(selector));
    }

    /** The visible text of all that the selector finds, read at one moment. */
    String text(String selector) {
        return (String) driver.executeScript(
                "return [...document.querySelectorAll(arguments[0])].filter(each => each.checkVisibility()).map(each => each.innerText).join('\\n')",
                selector);
    }

    void await(String selector, String part) {
        Deployment.eventually()
                .alias(selector + " shows " + part)
                .until(() -> text(selector).contains(part));
    }

    /** Puts text where the focus is, as pasting does. */
    void paste(String text) {
        driver.executeCdpCommand("Input.insertText", Map.of("text", text));
    }

    void type(CharSequence... keys) {
        new Actions(driver).sendKeys(keys).perform();
    }

    /** Presses Tab until the element has the focus, and then Enter. */
    void activateByKeyboard(String selector) {
        WebElement goal = find(selector);
        for (int tabs = 0; !goal.equals(driver.switchTo().activeElement()); tabs++) {
            if (tabs == MAX_TABS) {
                throw new AssertionError("the keyboard does not reach " + selector);
            }
            type(Keys.TAB);
        }
        type(Keys.ENTER);
    }

    boolean scrollsSideways() {
        return (Boolean) driver.executeScript("return document.documentElement.scrollWidth > innerWidth");
    }

    /** What the console has got since the last call. */
    List<String> console() {
        return driver.manage().logs().get("browser").getAll().stream()
                .map(LogEntry::getMessage)
                .toList();
    }

    void screenshot(String name) throws IOException {
        Path folder = Files.createDirectories(Deployment.HOME.resolve("system-tests/target/screenshots"));
        Files.write(folder.resolve(name + ".png"), driver.getScreenshotAs(OutputType.BYTES));
    }

    @Override
    public void close() {
        driver.quit();
    }
}
