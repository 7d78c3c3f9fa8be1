#include "tools/lab/report/json_figures.h"

#include <llvm/Support/Format.h>

namespace funarg::lab {

void writeSchemaAndMachine(llvm::json::OStream& json, const Machine& machine) {
  json.attribute("schema", 1);
  json.attributeObject("machine", [&] {
    json.attribute("cpu", machine.cpu);
    json.attribute("llvm", machine.llvm);
    json.attribute("funarg", machine.funarg);
  });
}

void writeTime(llvm::json::OStream& json, Estimate time, llvm::ArrayRef<double> samples, int decimals) {
  const auto write = [&](double nanoseconds) {
    json.rawValue([&](llvm::raw_ostream& out) { out << llvm::format("%.*f", decimals, nanoseconds); });
  };
  json.attributeObject("time_ns", [&] {
    for (const auto& [key, bound] : {std::pair("median", time.median), {"low", time.low}, {"high", time.high}}) {
      json.attributeBegin(key);
      write(bound);
      json.attributeEnd();
    }
    json.attributeArray("samples", [&] { llvm::for_each(samples, write); });
  });
}

void writeReferenceCounts(llvm::json::OStream& json, const ir::ReferenceCounts& counts) {
  json.attribute("retains", counts.retains);
  json.attribute("releases", counts.releases);
  json.attribute("frees", counts.frees);
  json.attribute("leaked_bytes", counts.leakedBytes);
}

void writeRatio(llvm::json::OStream& json, const std::optional<Estimate>& ratio) {
  if (!ratio) return;
  json.attributeObject("ratio", [&] {
    json.attribute("median", ratio->median);
    json.attribute("low", ratio->low);
    json.attribute("high", ratio->high);
  });
}

} // namespace funarg::lab
