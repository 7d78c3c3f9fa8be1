#include "frontend/csharp/library/index.h"

#include "frontend/csharp/syntax/parser.h"
#include "frontend/scanner.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace funarg::frontend::csharp {
namespace {

constexpr size_t indentWidth = 4;

/// The `F` of `int F<T>`.
llvm::StringRef lastName(llvm::StringRef head) {
  head = head.rtrim();
  if (head.ends_with(">")) head = head.take_front(head.rfind('<'));
  return head.drop_front(head.find_last_of(" \n") + 1);
}

/// The name of the type whose declaration starts with `line`.
llvm::StringRef declaredName(llvm::StringRef line) {
  return lastName(line.take_front(line.find_first_of("(:{;")).split(" where ").first);
}

} // namespace

LibraryIndex::LibraryIndex(llvm::ArrayRef<LibrarySource> sources) {
  for (const LibrarySource& source : sources) addFile(source);
}

LibraryIndex& LibraryIndex::embedded() {
  static LibraryIndex index(librarySources());
  return index;
}

void LibraryIndex::addFile(const LibrarySource& source) {
  llvm::StringRef namespaceName, name;
  std::optional<Entry> open; // Its text still runs to the end of the file.
  const auto closeBefore = [&](const char* end) {
    if (name.empty()) return;
    open->text = open->text.take_front(end - open->text.begin());
    addType(std::exchange(name, {}), *std::exchange(open, std::nullopt));
  };
  size_t indent = 0;
  uint32_t number = 0;
  for (llvm::StringRef line, rest = source.text; !rest.empty(); rest = rest.substr(line.size() + 1)) {
    line = rest.take_front(rest.find('\n'));
    ++number;
    if (line.size() > indent && line[indent] == ' ' && line.front() == ' ') continue;
    if (line.starts_with("namespace ")) {
      namespaceName = lastName(line.rtrim(';'));
      indent = line.ends_with(";") ? 0 : indentWidth;
    } else if (indent > 0 && line == "}") {
      closeBefore(line.begin());
    } else if (const llvm::StringRef head = line.ltrim(); line.size() - head.size() == indent && !head.empty()) {
      if ((!llvm::isAlpha(head.front()) && head.front() != '[') || head.starts_with("using ")) continue;
      closeBefore(line.begin());
      if (!open) open = Entry{source.name, namespaceName, rest, number};
      if (!head.ends_with("]")) name = declaredName(head);
    }
  }
  closeBefore(source.text.end());
}

void LibraryIndex::addType(llvm::StringRef name, Entry entry) {
  const llvm::StringRef text = entry.text;
  types_[name].push_back(std::move(entry));
  if (!text.take_front(text.find('{')).contains("static ")) return;
  for (size_t at = text.find("this "); at != llvm::StringRef::npos; at = text.find("this ", at + 1)) {
    llvm::StringRef head = text.take_front(at).rtrim();
    if (!head.consume_back("(")) continue;
    auto& classes = extensionClasses_[lastName(head)];
    if (!llvm::is_contained(classes, name)) classes.push_back(name);
  }
}

std::vector<std::string> LibraryIndex::typeNames() const {
  std::vector<std::string> names(types_.keys().begin(), types_.keys().end());
  llvm::sort(names);
  return names;
}

std::vector<const ast::TypeDeclaration*> LibraryIndex::declarationsOf(llvm::StringRef name) {
  const auto found = types_.find(name);
  if (found == types_.end()) return {};
  const std::lock_guard lock(parsing_);
  std::vector<const ast::TypeDeclaration*> declarations;
  for (Entry& entry : found->second) {
    if (!entry.syntax) {
      llvm::Expected<ast::CompilationUnit> unit = parse(entry.text, Origin::Library, entry.firstLine);
      if (!unit) fail({}, "in the library, " + entry.file.str() + ":" + llvm::toString(unit.takeError()));
      entry.syntax = std::move(unit->types.at(0));
      entry.syntax->namespaceName = entry.namespaceName;
    }
    declarations.push_back(&*entry.syntax);
  }
  return declarations;
}

llvm::ArrayRef<llvm::StringRef> LibraryIndex::classesExtendingWith(llvm::StringRef method) const {
  const auto found = extensionClasses_.find(method);
  return found == extensionClasses_.end() ? llvm::ArrayRef<llvm::StringRef>() : found->second;
}

} // namespace funarg::frontend::csharp
