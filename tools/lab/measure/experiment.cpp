// Takes the contenders through counting, checking and timing, for each list of arguments.
#include "tools/lab/measure/experiment.h"

#include "tools/lab/measure/observations.h"
#include "tools/lab/measure/schedule.h"
#include "tools/lab/report/units.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Path.h>

namespace funarg::lab {
namespace {

class Experiment {
public:
  Experiment(const Program& program, const Lineup& lineup, const Options& options);
  Comparison measure(std::optional<int64_t> sweepValue);
  llvm::Error takeErrors() { return std::move(errors_); }

private:
  void startAll(const std::vector<std::string>& args);
  void checkAgreement(Comparison& comparison);
  void takeTimes(Comparison& comparison);
  void reportFailures(const Comparison& comparison);
  void addError(llvm::Error error) { errors_ = llvm::joinErrors(std::move(errors_), std::move(error)); }
  void showStep(double fraction, const llvm::Twine& step) const;

  const Program& program_;
  const Lineup& lineup_;
  const Options& options_;
  std::deque<Contender> contenders_;
  std::string note_; ///< Names the setting and the current value of a sweep, for messages.
  llvm::Error errors_ = llvm::Error::success();
};

Experiment::Experiment(const Program& program, const Lineup& lineup, const Options& options)
    : program_(program), lineup_(lineup), options_(options) {
  // LLVM's first compilation also sets it up, which would count against whichever strategy came first.
  showStep(0, "compiling");
  std::ignore = Contender(program, lineup.pipelines.front(), options);
  for (const auto& pipeline : lineup.pipelines) {
    showStep(static_cast<double>(contenders_.size()) / lineup.pipelines.size(), "compiling " + pipeline.name);
    contenders_.emplace_back(program, pipeline, options);
  }
}

void Experiment::showStep(double fraction, const llvm::Twine& step) const {
  if (options_.onProgress)
    options_.onProgress(fraction, (llvm::sys::path::filename(program_.source.name()) + note_ + ": " + step).str());
}

Comparison Experiment::measure(std::optional<int64_t> sweepValue) {
  Comparison comparison(program_, options_);
  comparison.baseline = lineup_.baseline;
  comparison.sweepValue = sweepValue;
  const strategies::Setting setting = lineup_.pipelines.front().setting;
  note_ = setting == strategies::Setting{} ? "" : " with " + nameOf(setting);
  if (sweepValue) {
    comparison.args.insert(comparison.args.begin(), std::to_string(*sweepValue));
    note_ += " at " + comparison.args.front();
  }
  startAll(comparison.args);
  // One size for all, or the collector's tuning would pass for a difference between strategies.
  for (const Contender& contender : contenders_)
    comparison.nurseryBytes = std::max(comparison.nurseryBytes, contender.nurseryWanted());
  for (const auto [index, contender] : llvm::enumerate(contenders_)) {
    showStep(static_cast<double>(index) / contenders_.size(), "counting " + contender.result().strategy);
    addError(contender.prepare(comparison.nurseryBytes));
  }
  checkAgreement(comparison);
  takeTimes(comparison);
  reportFailures(comparison);
  return comparison;
}

/// A program that runs out of time may be endless, or slow under that strategy alone. Until some strategy has finished
/// it, the others therefore share one further time-out. If one does finish, those that were cut short start again.
void Experiment::startAll(const std::vector<std::string>& args) {
  const std::chrono::nanoseconds timeout = timeoutOf(options_);
  const std::chrono::nanoseconds share = timeout / std::ssize(contenders_);
  bool someTimedOut = false, someEnded = false;
  std::vector<Contender*> cutShort;
  for (const auto [index, contender] : llvm::enumerate(contenders_)) {
    showStep(static_cast<double>(index) / contenders_.size(), "running " + contender.result().strategy);
    const bool mayBeEndless = someTimedOut && !someEnded;
    contender.start(args, mayBeEndless ? share : timeout);
    const bool timedOut = contender.result().status == Status::Timeout;
    if (timedOut && mayBeEndless) cutShort.push_back(&contender);
    someTimedOut |= timedOut;
    someEnded |= contender.behaviour().has_value();
  }
  for (Contender* contender : cutShort) {
    if (someEnded)
      contender->start(args, timeout);
    else
      contender->noteFailure(" after " + formatTime(share.count()) + ", its share once another had timed out");
  }
}

void Experiment::checkAgreement(Comparison& comparison) {
  if (readsMemoryCounter(program_.module)) comparison.excuse = Excuse::MemoryCounter;
  if (readsClock(program_.module)) comparison.excuse = Excuse::Clock;
  std::vector<std::optional<Behaviour>> behaviours;
  for (const Contender& contender : contenders_) behaviours.push_back(contender.behaviour());
  if (comparison.excuse || behaviours.size() - llvm::count(behaviours, std::nullopt) < 2) return;

  const std::vector<size_t> dissenters = findDissenters(behaviours);
  // Most programs that compare references never learn anything about a delegate, so agreement still counts.
  if (!dissenters.empty() && seesFunctionIdentity(program_.module)) {
    comparison.excuse = Excuse::FunctionIdentity;
    return;
  }
  for (const size_t index : dissenters) comparison.dissenters.push_back(lineup_.pipelines[index].name);
  comparison.agreement = comparison.dissenters.empty() ? Agreement::Same : Agreement::Different;
  if (comparison.agreement == Agreement::Different)
    addError(fail(ExitStatus::CheckFailed, "the strategies disagree on " + program_.source.name() + note_ +
                                               ": the output or the ending differs under " +
                                               llvm::join(comparison.dissenters, ", ")));
}

void Experiment::takeTimes(Comparison& comparison) {
  Schedule schedule{options_.runs, options_.timeSeconds};
  if (comparison.sweepValue) schedule.defaultSeconds /= static_cast<double>(options_.sweep.size());
  showStep(0, "timing");
  auto samples = sampleInRounds(
      contenders_.size(), schedule, [&](size_t index, unsigned copy) { return contenders_[index].sample(copy); },
      [&](double fraction) { showStep(fraction, "timing"); });
  for (const auto [contender, times] : llvm::zip_equal(contenders_, samples))
    comparison.results.push_back(contender.finish(std::move(times)));

  const Result& baseline = *comparison.find(comparison.baseline);
  for (Result& result : comparison.results)
    if (result.isOk() && baseline.isOk())
      result.ratio = &result == &baseline ? Estimate{1, 1, 1} : estimateRatio(result.samples, baseline.samples);
}

/// Strategies that fail alike share one message.
void Experiment::reportFailures(const Comparison& comparison) {
  std::map<std::tuple<ExitStatus, ir::SourceLoc, std::string>, std::vector<std::string>> victims;
  for (const auto [contender, result] : llvm::zip_equal(contenders_, comparison.results)) {
    const ExitStatus status = contender.isCompiled() ? ExitStatus::ProgramFailed : ExitStatus::BadInput;
    if (const auto& failure = result.outcome.failure)
      victims[{status, failure->where, failure->message}].push_back(result.strategy);
  }
  for (const auto& [failure, names] : victims) {
    const auto& [status, where, message] = failure;
    addError(llvm::make_error<CommandError>(status, message + " (under " + llvm::join(names, ", ") + note_ + ")",
                                            program_.source, where));
  }
}

} // namespace

llvm::Error runExperiment(const Program& program, const Lineup& lineup, const Options& options, Report& report) {
  Experiment experiment(program, lineup, options);
  if (options.sweep.empty()) report.comparisons.push_back(experiment.measure(std::nullopt));
  for (const int64_t value : options.sweep) report.comparisons.push_back(experiment.measure(value));
  return experiment.takeErrors();
}

std::vector<size_t> findDissenters(llvm::ArrayRef<std::optional<Behaviour>> behaviours) {
  auto votes = [&](const std::optional<Behaviour>& behaviour) {
    return behaviour ? llvm::count(behaviours, behaviour) : 0;
  };
  const auto* usual = std::max_element(behaviours.begin(), behaviours.end(),
                                       [&](const auto& left, const auto& right) { return votes(left) < votes(right); });
  std::vector<size_t> dissenters;
  for (const auto [index, behaviour] : llvm::enumerate(behaviours))
    if (behaviour && behaviour != *usual) dissenters.push_back(index);
  return dissenters;
}

} // namespace funarg::lab
