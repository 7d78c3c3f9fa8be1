// Writes one run's figures as labelled lines.
#include "tools/lab/report/stats.h"

#include "tools/lab/report/units.h"

#include <llvm/Support/FormatVariadic.h>

namespace funarg::lab {
namespace {

constexpr size_t sitesShown = 5;

std::string describe(ir::AllocationCount count) {
  return formatCount(count.objects, "object") + ", " + formatCount(count.bytes, "byte");
}

} // namespace

void writeStats(llvm::raw_ostream& out, const ir::Sources& source, const Result& result) {
  auto line = [&](const char* label, const std::string& text) { out << llvm::formatv("{0,-16}{1}\n", label, text); };
  line("strategy",
       result.strategy + (result.setting == strategies::Setting{} ? "" : " (" + nameOf(result.setting) + ")"));
  line("time", formatTime(result.time.median) + (result.isInterpreted ? ", interpreted" : ""));
  for (const ir::ObjectKind kind : ir::objectKinds) line(ir::nameOf(kind), describe(result.profile.allocations(kind)));
  line("indirect calls", formatCount(result.profile.indirectCallCount()));
  if (result.isCounted()) {
    const ir::ReferenceCounts& counts = result.profile.references;
    line("counting", formatCount(counts.retains, "retain") + ", " + formatCount(counts.releases, "release") + ", " +
                         formatCount(counts.frees, "free"));
    line("leaked", formatBytes(counts.leakedBytes));
  } else if (!result.isInterpreted) {
    const CollectorCost& collector = result.collector;
    line("collections", formatCount(collector.minorCollections) + " minor, " + formatCount(collector.majorCollections) +
                            " major, " + formatTime(collector.nanoseconds));
    line("promoted", formatBytes(collector.promotedBytes));
  }
  if (!result.isInterpreted) {
    line("peak live", formatBytes(result.peakLiveBytes));
    line("code", formatBytes(result.codeBytes));
    line("compile", llvm::formatv("{0} front end, {1} passes, {2} LLVM", formatTime(result.frontendTime.count()),
                                  formatTime(result.passTime.count()), formatTime(result.llvmTime.count())));
  }
  if (const std::string sites = listClosureSites(source, result.profile, sitesShown); !sites.empty())
    out << "costliest closure sites" << sites << '\n';
}

std::string listClosureSites(const ir::Sources& source, const ir::Profile& profile, size_t limit) {
  std::vector<std::pair<ir::Site, ir::AllocationCount>> sites(profile.sites.begin(), profile.sites.end());
  std::erase_if(sites, [](const auto& entry) { return entry.first.kind == ir::ObjectKind::Data; });
  llvm::stable_sort(sites, [](const auto& left, const auto& right) { return left.second.bytes > right.second.bytes; });
  std::string text;
  for (const auto& [site, count] : llvm::ArrayRef(sites).take_front(limit)) {
    const ir::Sources::Place place = source.locate(site.where);
    text += llvm::formatv("\n  {0}:{1}:{2}: {3}: {4}", place.file, place.where.line, place.where.column,
                          ir::nameOf(site.kind), describe(count));
  }
  return text;
}

} // namespace funarg::lab
