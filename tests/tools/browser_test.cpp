// The HTML report in a real browser. A script added to the page uses it as a reader would, and says what it saw.
#include "tests/tools/shell.h"

#include <unistd.h>

namespace funarg::lab {
namespace {

using testing::HasSubstr;

class Browser : public Shell {
protected:
  void SetUp() override {
    if (sh("command -v chromium").status != 0) GTEST_SKIP() << "install chromium to test the HTML report";
  }

  /// The value of `expression` in the page `report.html`.
  llvm::json::Value evaluate(const std::string& expression, const std::string& flags = "") const {
    write("probe.html", read("report.html") + R"(<script>
      const all = selector => [...document.querySelectorAll(selector)];
      const choose = (menu, label) => {
        menu.value = [...menu.options].find(option => option.text === label).value;
        menu.dispatchEvent(new Event("change"));
      };
      const seen = JSON.stringify()" +
                            expression + R"();
      document.documentElement.textContent = "seen:" + seen.replace(/[<>&]/g, c => "\\u00" + c.charCodeAt().toString(16));
      </script>)");
    const std::string page =
        output("chromium --headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
               "--disable-component-update --disable-sync --user-data-dir=profile --window-size=1280,900 " +
               flags + (geteuid() == 0 ? " --no-sandbox" : "") + " --dump-dom \"file://$PWD/probe.html\"");
    return parseJson(llvm::StringRef(page).split("seen:").second.split('<').first.str());
  }
};

TEST_F(Browser, MenusChangeTheCostsAndTheListings) {
  output("funarg compare adders.lam -s flat,display,defunc --runs 2 -o report.html");
  const auto seen = evaluate(R"({
    flatCost: all(".source tr")[0].innerText,
    displayCost: (choose(all(".source select")[0], "display"), all(".source tr")[0].innerText),
    ir: all(".pane pre").map(pane => pane.textContent),
    llvm: (choose(all(".form")[0], "optimised LLVM IR"), all(".pane pre")[0].textContent),
    bars: all("figure")[1].querySelectorAll(".track i").length,
    whiskers: all(".whisker").length,
    fetched: all("[src], [href]").length,
    overflows: document.documentElement.scrollWidth > innerWidth,
    background: getComputedStyle(document.body).backgroundColor})");
  EXPECT_THAT(textAt(seen, "flatCost"), HasSubstr("100 objects"));
  EXPECT_THAT(textAt(seen, "displayCost"),
              testing::AllOf(HasSubstr("200 objects"), testing::Not(HasSubstr("100 objects"))));
  EXPECT_EQ(textAt(seen, "ir/0"), output("funarg dump adders.lam -s flat --emit ir"));
  EXPECT_EQ(textAt(seen, "ir/1"), output("funarg dump adders.lam -s defunc --emit ir"));
  EXPECT_THAT(textAt(seen, "llvm"), HasSubstr("define "));
  EXPECT_EQ(numberAt(seen, "bars"), 3) << "closures for flat, and closures and environments for display";
  EXPECT_EQ(numberAt(seen, "whiskers"), 3);
  EXPECT_EQ(numberAt(seen, "fetched"), 0);
  EXPECT_EQ(at(seen, "overflows"), false);
  EXPECT_EQ(textAt(seen, "background"), "rgb(246, 247, 249)");
}

TEST_F(Browser, HoldsWhatExplainKnowsAndFitsAPhone) {
  write("a.cs", read("examples/csharp/hidden_reference.cs") + R"(
    class Late { static Func<string> Make() => () => "<img src=x>"; })");
  output("funarg compare a.cs -s roslyn,flat --runs 1 -o report.html");
  // A headless window cannot be as narrow as a phone.
  const auto seen = evaluate(R"({
    advice: (document.body.style.width = "360px", all(".advice")[0].innerText),
    layouts: all(".layout").map(each => each.innerText).join(),
    references: all(".references")[0].innerText,
    strategies: all(".strategies dd").map(each => each.innerText),
    images: all("img").length,
    overflows: document.body.scrollWidth > 360,
    afterChoice: (choose(all(".source select")[0], "flat"), all(".references")[0].offsetHeight)})");
  EXPECT_THAT(textAt(seen, "advice"), HasSubstr(R"(static () => "<img src=x>")"));
  EXPECT_THAT(textAt(seen, "layouts"), HasSubstr("display class of"));
  EXPECT_THAT(textAt(seen, "references"), HasSubstr("needless:"));
  EXPECT_THAT(textAt(seen, "strategies/0"), HasSubstr("C# compiler"));
  EXPECT_EQ(numberAt(seen, "images"), 0);
  EXPECT_EQ(at(seen, "overflows"), false);
  EXPECT_EQ(numberAt(seen, "afterChoice"), 0);
}

TEST_F(Browser, ASweepInTheDarkKeepsUsersTextAsText) {
  const std::string line = R"(fn main() { print("</template></script><img src=x> &amp; é"); } // <!--)";
  write("<img src=x>.lam", line);
  output("funarg compare '<img src=x>.lam' -s flat,linked --sweep 1,2,3 --runs 1 -o report.html");
  const auto seen = evaluate(R"({
    title: document.title, line: all(".source code")[0].textContent, images: all("img").length,
    points: all("polyline").map(curve => curve.points.length),
    background: getComputedStyle(document.body).backgroundColor})",
                             "--blink-settings=preferredColorScheme=0");
  EXPECT_EQ(textAt(seen, "title"), "funarg: <img src=x>.lam");
  EXPECT_EQ(textAt(seen, "line"), line);
  EXPECT_EQ(numberAt(seen, "images"), 0);
  EXPECT_EQ(at(seen, "points"), llvm::json::Value({3, 3, 3, 3}));
  EXPECT_EQ(textAt(seen, "background"), "rgb(15, 19, 26)");
}

} // namespace
} // namespace funarg::lab
