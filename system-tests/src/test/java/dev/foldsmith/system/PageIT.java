package dev.foldsmith.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.containsString;

import dev.foldsmith.contracts.Events;
import dev.foldsmith.contracts.OutcomeEvent;
import dev.foldsmith.contracts.Sites;
import dev.foldsmith.control.Service;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.extension.ExtendWith;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;

/** The page in a real browser, on the real services. Screenshots are left in {@code target/screenshots}. */
@ExtendWith(SharedDeployment.class)
@EnabledIf(value = "dev.foldsmith.system.Browser#isExpected", disabledReason = "chromedriver is not on the path")
class PageIT {
    private static final String MARKUP = "<img src=x onerror=alert(1)>";
    private static final String SHIFTS = Instances.merge("lshr", 32, 2, 3, 5);

    private static Browser browser;

    @BeforeAll
    static void start() {
        browser = new Browser();
    }

    @AfterAll
    static void stop() {
        if (browser != null) {
            browser.close();
        }
    }

    @BeforeEach
    void open(Deployment system) throws IOException {
        browser.resize(1150, 1250);
        String page = system.stack.address("orchestrator").resolve("/").toString();
        browser.driver.get(page);
        browser.driver.executeScript("sessionStorage.clear()");
        browser.driver.get(page);
    }

    /** A script's error and a breach of the content policy would both show here. */
    @AfterEach
    void theConsoleHoldsOnlyRefusedCalls() {
        assertThat(browser.console()).allMatch(line -> line.contains("/api/") && line.contains("status of 4"));
    }

    private static void submit(String instance) {
        browser.paste(instance);
        browser.activateByKeyboard("#generalize");
    }

    @Test
    void aJobIsFollowedLiveAndItsRuleExportedByKeyboard(Deployment system) throws IOException {
        system.stop("instantiator");
        browser.paste(SHIFTS);
        browser.find("#reuse").sendKeys(Keys.SPACE);
        browser.screenshot("form");
        browser.activateByKeyboard("#generalize");
        browser.await("#stages [aria-current]", "widths");
        assertThat(browser.text("#verdicts")).contains("accepted", "uOps", "C1");

        system.repair();
        browser.await("#status", "generalized");
        assertThat(browser.text(".sides pre")).contains("lshr i32 %x, 2", "lshr iW %x, %C1");
        assertThat(browser.text("#widths .good")).containsAnyOf("every width", "i32");
        browser.driver.executeCdpCommand(
                "Browser.grantPermissions",
                Map.of("permissions", List.of("clipboardReadWrite", "clipboardSanitizedWrite")));
        Map.of(
                        "markdown",
                        "```",
                        "alive2",
                        "llvm.assume",
                        "cpp",
                        "foldLShrOfLShr",
                        "lit",
                        "; CHECK",
                        "plugin",
                        "llvmGetPassPluginInfo",
                        "file",
                        "; foldsmith-rule")
                .forEach((format, part) -> {
                    browser.driver.executeScript("document.querySelector('#view h2').focus()");
                    browser.activateByKeyboard("button[value=" + format + "]");
                    browser.await("#export", part);
                    browser.activateByKeyboard("#copy");
                    browser.await("#export-message", "Copied");
                    assertThat(browser.driver.executeScript("return navigator.clipboard.readText()"))
                            .isEqualTo(browser.find("#export").getDomProperty("textContent"));
                });
        browser.find("button[value=cpp]").click();
        browser.await("#export", "foldLShrOfLShr");
        browser.screenshot("job");

        browser.resize(340, 1800);
        assertThat(browser.scrollsSideways()).isFalse();
        browser.screenshot("narrow");
    }

    @Test
    void submittedTextStaysText() throws IOException {
        submit(Instances.wrong(3, 4).replace("%x", "%\"" + MARKUP + "\""));
        browser.await("#status", "invalid");
        assertThat(browser.text("#verdicts")).contains("Counterexample", MARKUP);
        assertThat(browser.text("#result pre")).contains(MARKUP);
        assertThat(browser.driver.executeScript("return document.images.length"))
                .isEqualTo(0L);
        browser.screenshot("invalid");
    }

    @Test
    void aRefusalNamesItsCauseAndKeepsTheText() throws IOException {
        String broken = Instances.adds(3, 4).replaceFirst("add", "plus");
        submit(broken);
        browser.await("#problem", "plus");
        assertThat(browser.text("#problem")).startsWith("Line 2: ");
        assertThat(selection()).isEqualTo("  %a = plus i16 %x, 3");
        browser.screenshot("refusal");
        browser.driver.navigate().refresh();
        assertThat(draft()).isEqualTo(broken);
        browser.activateByKeyboard("#example");
        assertThat(draft()).contains("%moved");
        browser.activateByKeyboard("#restore");
        assertThat(draft()).isEqualTo(broken);
        assertThat(browser.find("#proposer").getDomProperty("textContent")).doesNotContain("llm");
    }

    private static String draft() {
        return browser.find("#instance").getDomProperty("value");
    }

    private static Object selection() {
        return browser.driver.executeScript(
                "const box = document.getElementById('instance'); return box.value.slice(box.selectionStart, box.selectionEnd)");
    }

    @Test
    void aLoneSourceIsOfferedATarget() throws IOException {
        submit("define i8 @f(i8 %x, i8 %y) {\n%a = and i8 %x, %y\n%r = or i8 %a, %x\nret i8 %r\n}\n");
        browser.await("#lone", "no target");
        browser.screenshot("lone");
        browser.type(Keys.ENTER);
        browser.await("#status", "generalized");
        assertThat(browser.text("#legend")).contains("✓");
    }

    @Test
    void aReportIsListedByNameAndItsJobsAreFoundAgainAndCancelled(Deployment system) throws IOException {
        system.stop("profitability");
        browser.find("#name").sendKeys("a report");
        browser.find("#instance").click();
        submit(Instances.report(List.of(
                Instances.wrong(7, 8), Instances.adds(7, 8).replaceFirst("add", "plus"), Instances.adds(7, 5000))));
        browser.await("#jobs", "invalid");
        browser.driver.navigate().refresh();
        browser.await("#jobs", "running");
        assertThat(browser.text("#jobs"))
                .containsSubsequence("invalid", "a report [_0]", "a report [_1]", "plus", "a report [_2]");
        browser.screenshot("submission");
        browser.activateByKeyboard("#cancel");
        browser.await("#jobs", "cancelled");
        browser.find("#jobs button").click();
        Deployment.eventually().until(() -> selection().equals("  %a = plus i16 %x, 7"));

        visit(system, "job");
        browser.await("#jobs", "a report [_2]");
        browser.screenshot("jobs");
        browser.find("#job-search").sendKeys("a report");
        browser.find("#job-status").sendKeys("invalid");
        Deployment.eventually().until(() -> browser.text("#count").equals("Pairs shown: 1"));
        browser.find("#jobs a").click();
        browser.await("#status", "invalid");
        browser.activateByKeyboard("#edit");
        assertThat(draft()).contains("add i16 %x, 16").doesNotContain("plus");
    }

    @Test
    void anUnchangedResultIsExportedHoweverQuicklyOneClicks() {
        submit(Instances.pair(1, "%r = select i1 %x, i1 %x, i1 %x", "%r = xor i1 %x, false"));
        browser.await("#status", "unchanged");
        browser.driver.executeScript(
                "for (const format of 'lit plugin cpp lit markdown plugin lit cpp plugin alive2'.split(' ')) document.querySelector(`button[value=${format}]`).click()");
        browser.await("#export", "@tgt(");
        assertThat(browser.text("#export-message")).isEmpty();
    }

    @Test
    void aSlowSubmissionShowsItselfAndLeavesTheViewAlone(Deployment system) throws IOException {
        browser.driver.executeScript("""
        const fetchNow = fetch;
        const opened = new Promise((resolve) => (window.letPass = resolve));
        window.fetch = (path, options) => (options.method ? opened : Promise.resolve()).then(() => fetchNow(path, options));
        """);
        submit(Instances.wrong(9, 10));
        browser.await("#sending", "Sending");
        visit(system, "rule");
        browser.await("#view h2", "Rules");
        browser.driver.executeScript("letPass()");
        browser.await("#sent", "has arrived");
        assertThat(browser.text("#view h2")).isEqualTo("Rules");
        browser.find("#sent a").click();
        browser.await("#status", "invalid");
    }

    @Test
    void aJobIsFollowedThroughARestartOfTheServices(Deployment system) throws IOException {
        system.stop("instantiator");
        browser.find("#reuse").click();
        browser.find("#instance").click();
        submit(Instances.xors(11, 1200));
        browser.await("#stages [aria-current]", "widths");
        system.stop("orchestrator");
        browser.await("#problem", "The server does not answer. Trying again.");
        system.repair();
        browser.await("#status", "generalized");
        assertThat(browser.text("#problem")).isEmpty();
        assertThat(browser.console()).allMatch(line -> line.contains("Failed to load resource"));
    }

    @Test
    void rulesAreSearchedAndOpened() throws IOException {
        browser.find("#reuse").click();
        browser.find("#instance").click();
        submit(Instances.xors(5, 77));
        browser.await("#status", "generalized");
        browser.activateByKeyboard("nav a[href='#rules']");
        browser.await("#rules", "^");
        browser.screenshot("rules");
        browser.type(Keys.TAB, "no such text");
        browser.await("#count", "shown: 0");
        browser.type(Keys.BACK_SPACE.toString().repeat(12), "^");
        // Other families are listed too, where a relative has the operator.
        browser.await("#rules", "(x ^ C1) ^ C2 =>");
        browser.driver.findElement(By.partialLinkText("(x ^ C1) ^ C2 =>")).sendKeys(Keys.ENTER);
        browser.await("#rule", "^");
        browser.driver.navigate().refresh();
        browser.await("#widths .good", "every width");
    }

    @Test
    void theExampleShowsItsFamily() throws IOException {
        browser.activateByKeyboard("#example");
        browser.activateByKeyboard("#generalize");
        browser.await("#family", "each proved by itself");
        browser.screenshot("family");
        browser.activateByKeyboard("#family summary");
        browser.await("#family li", "Proved by");
        assertThat(browser.text("pre[aria-label=Rule]")).containsOnlyOnce("@src");
        browser.find("button[value=patch]").click();
        browser.await("#export-message", "--as patch --llvm DIR");
    }

    @Test
    void aRuleShowsItsSitesAndItsWidths(Deployment system) throws IOException {
        String floats = Instances.pair(
                        16,
                        "%a = fneg i16 %x\n %r = call i16 @llvm.fabs.f32(i16 %a)",
                        "%r = call i16 @llvm.fabs.f32(i16 %x)")
                .replace("i16", "float");
        OutcomeEvent outcome = system.topics.answer(floats, Instances.FRESH);
        system.api()
                .body(Events.write(new Sites(MARKUP, 2, List.of("a.ll:3"))))
                .post("/api/rules/{id}/sites", outcome.result().rule().id())
                .then()
                .statusCode(200);
        visit(system, "job/" + outcome.job());
        browser.await("#sites", "2 in " + MARKUP);
        assertThat(browser.text("#sites pre")).isEqualTo("a.ll:3");
        assertThat(browser.text("#widths .good")).contains("float");
        visit(system, "rules");
        browser.await("#rules", "2 sites");
    }

    @Test
    void aRuleIsShownAsItWasProvedAndOnlyWhileItStands(Deployment system) throws IOException {
        String doubling =
                Instances.pair(8, "%a = shl i8 %x, 1\n %b = add i8 %a, 6\n %r = sub i8 %b, 6", "%r = add i8 %x, %x");
        ScriptedAlive.CONFIRMS.choose();
        OutcomeEvent outcome = system.topics.answer(doubling, Instances.choices("auto", false));
        String id = outcome.result().rule().id();
        visit(system, "rule/" + id);
        browser.await("#view dd", "confirmed by alive-tv");
        assertThat(browser.text("#rule")).contains("freeze");
        assertThat(browser.text("pre[aria-label=Rule]")).contains("freeze iW");

        ScriptedAlive.HANGS.choose();
        system.outdate(id);
        visit(system, "rules");
        browser.await("#withheld", "being proved again");
        browser.find("#group option[value=withheld]").click();
        browser.await("#rules .bad", "Being proved again");
        browser.find("#rules a").click();
        browser.await("#objection", "Being proved again");
        assertThat(browser.text("#view")).doesNotContain("Proved by", "Export", "Widths");
        browser.screenshot("stale");

        RetractionIT.retract(system, id, MARKUP).then().statusCode(200);
        visit(system, "job/" + outcome.job());
        browser.await("#result", "is retracted");
        browser.screenshot("retracted");
        browser.find("#result a").click();
        browser.await("#objection", "Retracted: " + MARKUP);
    }

    private static void visit(Deployment system, String view) throws IOException {
        browser.driver.get(system.stack.address("orchestrator") + "/#" + view);
    }

    @Test
    void theTokenIsAskedForOnce(Deployment system) throws IOException {
        system.start("locked", Service.ORCHESTRATOR, Map.of("FOLDSMITH_API_TOKEN", "a-test-token"));
        try {
            system.stack.awaitReady(List.of("locked"));
            browser.driver.get(system.stack.address("locked").resolve("/").toString());
            submit(Instances.adds(6, 70));
            browser.await("#unlock", "token");
            browser.type("another", Keys.ENTER);
            browser.await("#unlock", "refused");
            browser.type("a-test-token", Keys.ENTER);
            browser.await("#status", "generalized");
            browser.driver.navigate().refresh();
            browser.await("#status", "generalized");
            assertThat(browser.driver.getCurrentUrl()).doesNotContain("token");
        } finally {
            system.stop("locked");
        }
    }

    @Test
    void thePageMayLoadNothingFromElsewhere(Deployment system) throws IOException {
        system.api().get("/").then().header("Content-Security-Policy", containsString("default-src 'self'"));
    }
}
