#include "tools/lab/load/globs.h"

#include "tools/lab/errors.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/FileSystem.h>

#include <fnmatch.h>
#include <set>

namespace funarg::lab {
namespace {

using std::filesystem::path;

bool matchesName(llvm::StringRef pattern, const std::string& name) {
  if (name == "..") return pattern == name;
  std::string escaped;
  for (const char c : pattern) escaped += c == '[' ? "[[]" : std::string(1, c);
  return fnmatch(escaped.c_str(), name.c_str(), FNM_NOESCAPE | FNM_CASEFOLD) == 0;
}

void sortPaths(std::vector<path>& paths) {
  std::ranges::sort(paths, {},
                    [](const path& each) { return std::pair(llvm::StringRef(each.native()).upper(), each); });
}

class Search {
public:
  Search(const path& root, const Glob& include, llvm::ArrayRef<Glob> excludes)
      : root_(root), include_(include), excludes_(excludes) {}

  llvm::Error visit(const path& entry) {
    llvm::sys::fs::file_status status;
    const std::error_code isBroken = llvm::sys::fs::status(fullPath(entry), status);
    if (is_directory(status)) {
      const bool isExcluded = llvm::any_of(excludes_, [&](const Glob& glob) { return glob.matchesAllIn(entry); });
      if (!isExcluded && include_.matchesSomeIn(entry) && entered_.insert(status.getUniqueID()).second)
        return visitFolder(entry);
    } else if (isBroken || is_regular_file(status)) {
      // A link that leads nowhere is kept, so that reading it says what is wrong.
      const bool isExcluded = llvm::any_of(excludes_, [&](const Glob& glob) { return glob.matches(entry); });
      if (!isExcluded && include_.matches(entry)) found_.push_back(entry);
    }
    return llvm::Error::success();
  }

  std::vector<path> takeFiles() {
    sortPaths(found_);
    return std::move(found_);
  }

private:
  std::string fullPath(const path& entry) const {
    const path full = entry.empty() ? root_ : root_ / entry;
    return full.empty() ? "." : full.string();
  }

  llvm::Error visitFolder(const path& folder) {
    std::vector<path> entries;
    std::error_code error;
    for (std::filesystem::directory_iterator next(fullPath(folder), error), end; !error && next != end;
         next.increment(error))
      entries.push_back(folder / next->path().filename());
    if (error) return failAt(fullPath(folder), "cannot read this folder: " + error.message());
    // The order decides which name a folder is known by, if links give it several.
    sortPaths(entries);
    for (const path& entry : entries)
      if (llvm::Error failure = visit(entry)) return failure;
    return llvm::Error::success();
  }

  const path& root_;
  const Glob& include_;
  llvm::ArrayRef<Glob> excludes_;
  std::set<llvm::sys::fs::UniqueID> entered_;
  std::vector<path> found_;
};

} // namespace

Glob::Glob(const path& pattern) {
  for (const path& part : pattern.lexically_normal()) parts_.push_back(part.string());
  if (!parts_.empty() && parts_.back() == "**") parts_.emplace_back("*");
  while (fixedParts_ < parts_.size() && parts_[fixedParts_].find_first_of("*?") == std::string::npos) ++fixedParts_;
}

path Glob::fixedPrefix() const {
  path prefix;
  for (const std::string& part : llvm::ArrayRef(parts_).take_front(fixedParts_)) prefix /= part;
  return prefix;
}

bool Glob::matchesSomeIn(const path& folder) const {
  std::vector<bool> states = statesAfter(folder);
  states.pop_back();
  return std::ranges::count(states, true) > 0;
}

bool Glob::matchesAllIn(const path& folder) const {
  const size_t size = parts_.size();
  return size >= 2 && parts_[size - 2] == "**" && parts_.back() == "*" && statesAfter(folder)[size - 2];
}

std::vector<bool> Glob::statesAfter(const path& path) const {
  const auto skipEmptyRuns = [&](std::vector<bool> states) {
    for (size_t index = 0; index < parts_.size(); ++index)
      if (states[index] && parts_[index] == "**") states[index + 1] = true;
    return states;
  };
  std::vector<bool> states(parts_.size() + 1);
  states.front() = true;
  states = skipEmptyRuns(states);
  for (const auto& name : path) {
    std::vector<bool> next(states.size());
    for (size_t index = 0; index < parts_.size(); ++index)
      if (states[index] && matchesName(parts_[index], name)) next[parts_[index] == "**" ? index : index + 1] = true;
    states = skipEmptyRuns(next);
  }
  return states;
}

llvm::Expected<std::vector<path>> findFiles(const path& root, const Glob& include, llvm::ArrayRef<Glob> excludes) {
  Search search(root, include, excludes);
  if (llvm::Error error = search.visit(include.fixedPrefix())) return error;
  return search.takeFiles();
}

} // namespace funarg::lab
