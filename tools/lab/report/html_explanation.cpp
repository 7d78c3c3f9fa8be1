#include "tools/lab/report/html_explanation.h"

#include "tools/lab/explain/sentences.h"
#include "tools/lab/report/text.h"
#include "tools/lab/report/units.h"

#include <llvm/Support/FormatVariadic.h>

namespace funarg::lab {
namespace {

std::string changesAsHtml(const Advice& advice, const ir::Sources& sources) {
  std::string html;
  for (const Change& change : advice.changes) {
    html += "<small>" + htmlText(sources.describeLine({change.firstLine, 1})) + "</small>";
    for (const std::string& line : linesOf(change))
      html += llvm::formatv("<{0}>{1}</{0}>", line.starts_with('-') ? "del" : "ins", htmlText(line));
  }
  return html.empty() ? "" : R"(<pre class="change" tabindex="0">)" + html + "</pre>";
}

} // namespace

std::string detailsAsHtml(const Explanation& explanation, const ExplainedLine& line) {
  std::string html;
  for (const Item& item : line.items) {
    strategies::Names captures;
    for (const Capture& capture : item.captures) captures.push_back(capture.name);
    if (!captures.empty())
      html +=
          R"(<div class="remark">)" + htmlText(item.title + " captures " + strategies::listNames(captures)) + "</div>";
    for (const auto& [fields, bytes] : item.layouts) {
      const bool hasSize = item.residences.contains(Residence::Heap) && bytes != openSize;
      html += R"(<div class="remark layout">)" + htmlText(item.title) +
              (hasSize ? ", " + formatBytes(bytes) + " each" : "") + "<pre>";
      for (const EnvironmentField& field : fields) html += htmlText(describe(field, explanation.sources)) + "\n";
      html += "</pre></div>";
    }
  }
  return html;
}

std::string adviceAsHtml(const Explanation& explanation) {
  std::string html;
  for (const ExplainedLine& line : explanation.lines)
    for (const Item& item : line.items)
      for (const Advice& advice : item.advice)
        html += llvm::formatv(R"(<li class="{0}"><b>{1}, {2}</b>: {3}{4}</li>)",
                              advice.isWarning()  ? "bad"
                              : advice.savedBytes ? "good"
                                                  : "plain",
                              htmlText(item.title), htmlText(explanation.sources.describeLine(item.where)),
                              htmlText(describe(advice)), changesAsHtml(advice, explanation.sources));
  if (html.empty()) return "";
  return R"(<section class="advice"><h3>Advice, under )" + htmlText(explanation.strategy) +
         R"(</h3><ul class="findings">)" + html + "</ul></section>\n";
}

std::string hiddenReferencesAsHtml(const Explanation& explanation) {
  std::string html;
  for (const HiddenReference& reference : explanation.hiddenReferences) {
    const std::string unused = describeUnused(reference, explanation.sources);
    html +=
        llvm::formatv(R"(<li class="{0}">{1}{2}</li>)", unused.empty() ? "plain" : "bad", htmlText(describe(reference)),
                      unused.empty() ? "" : "<br><b>needless:</b> " + htmlText(unused));
  }
  for (const Cycle& cycle : explanation.cycles)
    html += R"(<li class="bad"><b>leaks:</b> )" + htmlText(describe(cycle)) + "</li>";
  if (html.empty()) return "";
  return "<h3>Hidden references, under " + htmlText(explanation.strategy) + R"(</h3><ul class="findings references">)" +
         html + "</ul>";
}

} // namespace funarg::lab
