// What a delegate knows of itself at run time: the type that it was made as, and its method.
//
// A function value in the IR has room for neither, but the code that makes it can give it a tag. So these cost no
// bytes.
#pragma once

#include "frontend/csharp/model/symbols.h"

#include <llvm/ADT/UniqueVector.h>

namespace funarg::frontend::csharp {

class DelegateTags {
public:
  struct Method {
    const Function* function;
    std::string owner; ///< That of its target, if the C# compiler would make one.
    friend auto operator<=>(const Method&, const Method&) = default;
  };

  /// A tag is the number of the type, above this many bits for the number of the method. Both count from 1.
  static constexpr int methodBits = 16;

  /// A null `type` stands for the representative of whichever type holds the delegate.
  int32_t tagFor(const Type* type, const Method& method, SourceLoc where) {
    const unsigned typeNumber = type ? types_.insert(type) : 0, methodNumber = methods_.insert(method);
    isCrowded_ |= typeNumber >> (methodBits - 1) != 0 || methodNumber >> methodBits != 0;
    if (isCrowded_ && isRead_)
      fail(where, "this passes the limit of 65,535 lambdas and method groups in a program that asks what they are");
    return static_cast<int32_t>(typeNumber << methodBits | methodNumber);
  }

  const llvm::UniqueVector<const Type*>& types() const { return types_; }
  const llvm::UniqueVector<Method>& methods() const { return methods_; }
  size_t version() const { return types_.size() + methods_.size(); }
  void noteRead() { isRead_ = true; }
  bool isRead() const { return isRead_; }

private:
  llvm::UniqueVector<const Type*> types_;
  llvm::UniqueVector<Method> methods_;
  bool isRead_ = false;
  bool isCrowded_ = false;
};

} // namespace funarg::frontend::csharp
