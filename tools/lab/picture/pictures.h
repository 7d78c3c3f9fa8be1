// Pictures of the closures, environments and cells that a program holds at one line.
#pragma once

#include "tools/lab/measure/results.h"

namespace funarg::lab {

/// The line that `options.drawnLine` names. Without a file's name, it is in the file that was named first.
llvm::Expected<ir::SourceLoc> findDrawnLine(const ir::Sources& sources, const Options& options);
/// Interprets the lowered program up to `line`. None if it ends with no code on that line having run.
llvm::Expected<std::optional<ir::Snapshot>> takePicture(const Program& program, const strategies::Pipeline& pipeline,
                                                        const Options& options, ir::SourceLoc line);
/// Takes a picture for each strategy that finished.
llvm::Error addPictures(const Program& program, llvm::ArrayRef<strategies::Pipeline> pipelines, Options options,
                        Comparison& comparison);

/// "closure, 24 B", "cell, on the stack"
std::string captionOf(const ir::Snapshot::Object& object);

struct Picture {
  std::string title;
  ir::Snapshot snapshot;
};

/// One graph, with the pictures side by side.
void writeGraphviz(llvm::raw_ostream& out, llvm::ArrayRef<Picture> pictures);
/// For the HTML report, whose style it takes.
void writeSvg(llvm::raw_ostream& out, const ir::Snapshot& snapshot);

} // namespace funarg::lab
