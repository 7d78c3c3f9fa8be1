// One strategy's native code for one program, and the runs that are made of it.
#pragma once

#include "tools/lab/measure/results.h"

namespace funarg::lab {

/// What the strategies of one program must agree on.
struct Behaviour {
  std::array<uint8_t, 20> outputDigest{};
  int exitStatus = 0;
  bool failed = false;

  friend bool operator==(const Behaviour&, const Behaviour&) = default;
};

class Contender {
public:
  /// Compiles the program. If that fails, so does every measurement, with the reason.
  Contender(const Program& program, const strategies::Pipeline& pipeline, const Options& options);

  bool isCompiled() const { return native_.has_value(); }
  const Result& result() const { return result_; }
  /// None if the run met a limit of time or memory, where strategies may differ.
  const std::optional<Behaviour>& behaviour() const { return behaviour_; }

  /// Begins a measurement with `args`: sees what the program does within `patience`, and warms up.
  void start(const std::vector<std::string>& args, std::chrono::nanoseconds patience);
  /// What the nursery grew to in that first run, or 0 if the run failed.
  uint64_t nurseryWanted() const { return result_.isOk() ? first_.nurseryBytes : 0; }

  /// Adds to the message of that run's failure.
  void noteFailure(const std::string& more) { result_.outcome.failure->message += more; }

  /// Takes the exact counts, and fixes the nursery of all the timed runs.
  llvm::Error prepare(uint64_t nurseryBytes);
  /// The mean time of one batch of runs, or none if this or an earlier run failed.
  std::optional<double> sample(unsigned copy);
  /// Ends the measurement.
  Result finish(std::vector<double> samples);

private:
  llvm::Error compile(const strategies::Pipeline& pipeline);
  llvm::Error keepListings();
  jit::RunResult runOnce(llvm::raw_ostream* output = nullptr);
  void chooseBatchSize();

  const Program& program_;
  const Options& options_;
  std::optional<Lowered> lowered_;
  std::optional<jit::Program> native_;
  Result compiled_; ///< What every measurement starts from.

  jit::RunOptions runOptions_;
  Result result_;
  jit::RunResult first_;
  std::optional<Behaviour> behaviour_;
  bool isBrief_ = false;
  std::vector<CollectorCost> collectorCosts_;
};

} // namespace funarg::lab
