// The operations of `ir::PrimOp`. A bool is an i8 that holds 0 or 1.
#include "ir/builtins.h"
#include "ir/clocks.h"
#include "jit/codegen/function_emitter.h"
#include "jit/target/target.h"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/IR/InlineAsm.h>

namespace funarg::jit::codegen {
namespace {

using ir::PrimOp;
using Predicate = llvm::CmpInst::Predicate;

bool isSigned(ir::TypeId type) { return ir::isInteger(type) && !ir::isUnsigned(type); }

Predicate predicateFor(PrimOp op, ir::TypeId type) {
  struct Row {
    Predicate ofFloats, ofSigned, ofUnsigned;
  };
  constexpr std::array<Row, 6> rows{{
      {Predicate::FCMP_OEQ, Predicate::ICMP_EQ, Predicate::ICMP_EQ},
      {Predicate::FCMP_UNE, Predicate::ICMP_NE, Predicate::ICMP_NE},
      {Predicate::FCMP_OLT, Predicate::ICMP_SLT, Predicate::ICMP_ULT},
      {Predicate::FCMP_OLE, Predicate::ICMP_SLE, Predicate::ICMP_ULE},
      {Predicate::FCMP_OGT, Predicate::ICMP_SGT, Predicate::ICMP_UGT},
      {Predicate::FCMP_OGE, Predicate::ICMP_SGE, Predicate::ICMP_UGE},
  }};
  const Row& row = rows[static_cast<size_t>(op) - static_cast<size_t>(PrimOp::Eq)];
  return ir::isFloat(type) ? row.ofFloats : isSigned(type) ? row.ofSigned : row.ofUnsigned;
}

} // namespace

Slots FunctionEmitter::emit(const ir::Prim& prim) {
  if (prim.op == PrimOp::Opaque)
    return llvm::map_to_vector(slotsOf(prim.args), [&](llvm::Value* slot) { return emitOpaque(slot); });
  llvm::Value* result = emitScalar(prim);
  return resultType() == ir::unitType ? Slots() : Slots{result};
}

llvm::Value* FunctionEmitter::emitScalar(const ir::Prim& prim) {
  const std::vector<ir::Atom>& args = prim.args;
  const auto arg = [&](size_t index) { return scalarOf(args[index]); };
  const auto intrinsic = [&](llvm::Intrinsic::ID id) { return builder_.CreateUnaryIntrinsic(id, arg(0)); };
  const auto narrowed = [&](llvm::Value* integer) { return builder_.CreateTrunc(integer, builder_.getInt32Ty()); };
  switch (prim.op) {
  case PrimOp::Add:
  case PrimOp::Sub:
  case PrimOp::Mul:
  case PrimOp::Div:
  case PrimOp::Rem:
  case PrimOp::And:
  case PrimOp::Or:
  case PrimOp::Xor:
  case PrimOp::Shl:
  case PrimOp::Shr: return emitArithmetic(prim.op, resultType(), arg(0), arg(1));
  case PrimOp::Neg: return ir::isFloat(resultType()) ? builder_.CreateFNeg(arg(0)) : builder_.CreateNeg(arg(0));
  case PrimOp::Not: return boolFrom(builder_.CreateIsNull(arg(0)));
  case PrimOp::Eq:
  case PrimOp::Ne:
  case PrimOp::Lt:
  case PrimOp::Le:
  case PrimOp::Gt:
  case PrimOp::Ge: return boolFrom(emitComparison(prim.op, args[0], args[1]));
  case PrimOp::Convert: return emitConversion(args[0]);
  case PrimOp::Reinterpret: return builder_.CreateBitCast(arg(0), module_.slotTypes(resultType()).front());
  case PrimOp::Length: return loadLength(arg(0), typeOf(args[0]));
  case PrimOp::IsNull: return boolFrom(builder_.CreateIsNull(arg(0)));
  case PrimOp::CheckNotNull: failIf(builder_.CreateIsNull(arg(0)), runtime::failNull); return nullptr;
  // Every function value here was made by `Bind`.
  case PrimOp::SameFunction: return builder_.getInt8(0);
  case PrimOp::FunctionHash:
  case PrimOp::FunctionTag: return builder_.getInt32(0);
  case PrimOp::FunctionReceiver: return llvm::ConstantPointerNull::get(referenceType(module_.context));
  case PrimOp::IdentityHash: return narrowed(emitBuiltin(builder_, runtime::identityHash, arg(0)));
  case PrimOp::FreshId:
    increment(module_.freshIdCounter(), builder_.getInt64(1));
    return builder_.CreateLoad(builder_.getInt64Ty(), module_.freshIdCounter());
  case PrimOp::Opaque: break;
  case PrimOp::NewWeak: return emitBuiltin(builder_, runtime::newWeak, arg(0));
  case PrimOp::ReadWeak: return emitBuiltin(builder_, runtime::readWeak, arg(0));
  case PrimOp::Retain:
  case PrimOp::Release: emitCounting(prim); return nullptr;
  case PrimOp::Sqrt: return intrinsic(llvm::Intrinsic::sqrt);
  case PrimOp::Floor: return intrinsic(llvm::Intrinsic::floor);
  case PrimOp::Ceil: return intrinsic(llvm::Intrinsic::ceil);
  case PrimOp::Round: return intrinsic(llvm::Intrinsic::roundeven);
  case PrimOp::Sin: return emitBuiltin(builder_, runtime::math::sin, arg(0));
  case PrimOp::Cos: return emitBuiltin(builder_, runtime::math::cos, arg(0));
  case PrimOp::Tan: return emitBuiltin(builder_, runtime::math::tan, arg(0));
  case PrimOp::Asin: return emitBuiltin(builder_, runtime::math::asin, arg(0));
  case PrimOp::Acos: return emitBuiltin(builder_, runtime::math::acos, arg(0));
  case PrimOp::Atan: return emitBuiltin(builder_, runtime::math::atan, arg(0));
  case PrimOp::Log2: return emitBuiltin(builder_, runtime::math::log2, arg(0));
  case PrimOp::Log10: return emitBuiltin(builder_, runtime::math::log10, arg(0));
  case PrimOp::Exp: return emitBuiltin(builder_, runtime::math::exp, arg(0));
  case PrimOp::Log: return emitBuiltin(builder_, runtime::math::log, arg(0));
  case PrimOp::Pow: return emitBuiltin(builder_, runtime::math::pow, arg(0), arg(1));
  case PrimOp::Atan2: return emitBuiltin(builder_, runtime::math::atan2, arg(0), arg(1));
  case PrimOp::Print: emitPrint(args); return nullptr;
  case PrimOp::Write:
    if (typeOf(args[0]) == ir::textType) return emitBuiltin(builder_, runtime::writeText, arg(0));
    return emitBuiltin(builder_, runtime::writeChar, widened(args[0]));
  case PrimOp::FormatFloat: {
    const auto builtin = typeOf(args[0]) == ir::floatType ? runtime::formatFloat : runtime::formatFloat32;
    llvm::Value *value = widened(args[0]), *format = widened(args[1]), *precision = widened(args[2]);
    return narrowed(emitBuiltin(builder_, builtin, value, format, precision, arg(3)));
  }
  case PrimOp::ParseFloat:
    if (resultType() == ir::floatType) return emitBuiltin(builder_, runtime::parseFloat, arg(0));
    return builder_.CreateFPTrunc(emitBuiltin(builder_, runtime::parseFloat32, arg(0)), builder_.getFloatTy());
  case PrimOp::CharCategory: return narrowed(emitBuiltin(builder_, runtime::charCategory, widened(args[0])));
  case PrimOp::ChangeCase: {
    llvm::Value* codePoint = widened(args[0]);
    return narrowed(emitBuiltin(builder_, runtime::changeCase, codePoint, widened(args[1])));
  }
  case PrimOp::CompareText:
    return narrowed(emitBuiltin(builder_, runtime::compareText, arg(0), arg(1), widened(args[2])));
  case PrimOp::HashText: return narrowed(emitBuiltin(builder_, runtime::hashText, arg(0), widened(args[1])));
  case PrimOp::FindText: {
    llvm::Value *start = widened(args[2]), *search = widened(args[3]);
    return narrowed(emitBuiltin(builder_, runtime::findText, arg(0), arg(1), start, search, widened(args[4])));
  }
  case PrimOp::Arg: return emitBuiltin(builder_, runtime::argument, reportedAt(stmt_->where), arg(0), arg(1));
  case PrimOp::ArgCount: return emitBuiltin(builder_, runtime::argumentCount);
  case PrimOp::ArgChar: return emitBuiltin(builder_, runtime::argumentChar, arg(0), arg(1));
  case PrimOp::AllocatedBytes: return emitBuiltin(builder_, runtime::allocatedBytes);
  case PrimOp::LiveBytes: return emitBuiltin(builder_, runtime::liveBytes);
  case PrimOp::Clock: return emitBuiltin(builder_, ir::readClock, arg(0));
  }
  llvm_unreachable("not an operation on scalars");
}

llvm::Value* FunctionEmitter::emitArithmetic(PrimOp op, ir::TypeId type, llvm::Value* left, llvm::Value* right) {
  if (type == ir::strType) return emitJoin(left, right);
  const bool isFloat = ir::isFloat(type);
  const auto shiftCount = [&] { return builder_.CreateAnd(right, right->getType()->getIntegerBitWidth() - 1); };
  switch (op) {
  case PrimOp::Add: return isFloat ? builder_.CreateFAdd(left, right) : builder_.CreateAdd(left, right);
  case PrimOp::Sub: return isFloat ? builder_.CreateFSub(left, right) : builder_.CreateSub(left, right);
  case PrimOp::Mul: return isFloat ? builder_.CreateFMul(left, right) : builder_.CreateMul(left, right);
  case PrimOp::Div:
    return isFloat ? builder_.CreateFDiv(left, right) : emitDivision(false, isSigned(type), left, right);
  case PrimOp::Rem: return isFloat ? emitFloatRemainder(left, right) : emitDivision(true, isSigned(type), left, right);
  case PrimOp::And: return builder_.CreateAnd(left, right);
  case PrimOp::Or: return builder_.CreateOr(left, right);
  case PrimOp::Xor: return builder_.CreateXor(left, right);
  case PrimOp::Shl: return builder_.CreateShl(left, shiftCount());
  default: return isSigned(type) ? builder_.CreateAShr(left, shiftCount()) : builder_.CreateLShr(left, shiftCount());
  }
}

/// A remainder is exact, so that of two singles loses nothing on its way back from a double.
llvm::Value* FunctionEmitter::emitFloatRemainder(llvm::Value* left, llvm::Value* right) {
  llvm::Value* dividend = builder_.CreateFPExt(left, builder_.getDoubleTy());
  llvm::Value* divisor = builder_.CreateFPExt(right, builder_.getDoubleTy());
  return builder_.CreateFPTrunc(emitBuiltin(builder_, runtime::math::fmod, dividend, divisor), left->getType());
}

llvm::Value* FunctionEmitter::emitDivision(bool isRemainder, bool isSigned, llvm::Value* left, llvm::Value* right) {
  const auto divide = [&] {
    if (isSigned) return isRemainder ? builder_.CreateSRem(left, right) : builder_.CreateSDiv(left, right);
    return isRemainder ? builder_.CreateURem(left, right) : builder_.CreateUDiv(left, right);
  };
  const auto* known = llvm::dyn_cast<llvm::ConstantInt>(right);
  if (known && !known->isZero() && !known->isMinusOne()) return divide();
  if (!isSigned) {
    failIf(builder_.CreateIsNull(right), runtime::failDivision);
    return divide();
  }

  // One test finds both 0 and -1, by which the processor cannot divide the least integer.
  llvm::Type* type = left->getType();
  llvm::Value* one = llvm::ConstantInt::get(type, 1);
  llvm::BasicBlock *special = newBlock("zero_or_minus_one"), *usual = newBlock("divide");
  const Join end = newJoin(type, "divided");
  builder_.CreateCondBr(builder_.CreateICmpULE(builder_.CreateAdd(right, one), one), special, usual,
                        rarely(module_.context));
  enter(special);
  failIf(builder_.CreateIsNull(right), runtime::failDivision);
  jump(end, isRemainder ? llvm::ConstantInt::get(type, 0) : builder_.CreateNeg(left));
  enter(usual);
  jump(end, divide());
  return enter(end).front();
}

llvm::Value* FunctionEmitter::emitComparison(PrimOp op, const ir::Atom& left, const ir::Atom& right) {
  const Predicate predicate = predicateFor(op, typeOf(left));
  if (typeOf(left) != ir::strType) return builder_.CreateCmp(predicate, scalarOf(left), scalarOf(right));
  llvm::Value* areEqual = emitBuiltin(builder_, runtime::strsAreEqual, scalarOf(left), scalarOf(right));
  return builder_.CreateCmp(predicate, areEqual, builder_.getInt64(1));
}

llvm::Value* FunctionEmitter::widened(const ir::Atom& number) {
  if (ir::isFloat(typeOf(number))) return builder_.CreateFPExt(scalarOf(number), builder_.getDoubleTy());
  return builder_.CreateIntCast(scalarOf(number), builder_.getInt64Ty(), isSigned(typeOf(number)));
}

llvm::Value* FunctionEmitter::emitConversion(const ir::Atom& operand) {
  const ir::TypeId from = typeOf(operand), to = resultType();
  if (from == to) return scalarOf(operand);
  if (to == ir::strType) return emitToStr(operand);
  llvm::Type* type = module_.slotTypes(to).front();
  if (!ir::isFloat(from)) {
    if (!ir::isFloat(to)) return builder_.CreateIntCast(scalarOf(operand), type, isSigned(from));
    return from == ir::uint64Type ? builder_.CreateUIToFP(scalarOf(operand), type)
                                  : builder_.CreateSIToFP(widened(operand), type);
  }
  if (ir::isFloat(to)) return builder_.CreateFPCast(scalarOf(operand), type);
  const bool isNarrow = type->getIntegerBitWidth() < 32;
  const auto saturate = isNarrow || isSigned(to) ? llvm::Intrinsic::fptosi_sat : llvm::Intrinsic::fptoui_sat;
  return builder_.CreateTrunc(
      builder_.CreateIntrinsic(isNarrow ? builder_.getInt64Ty() : type, saturate, {scalarOf(operand)}), type);
}

llvm::Value* FunctionEmitter::emitToStr(const ir::Atom& operand) {
  const ir::TypeId type = typeOf(operand);
  if (type == ir::strType) return scalarOf(operand);
  if (type == ir::boolType) {
    llvm::Value* yes = module_.literal(ir::boolToString(true), ir::strType);
    return builder_.CreateSelect(conditionOf(operand), yes, module_.literal(ir::boolToString(false), ir::strType));
  }
  llvm::Value* header = headerFor(module_.shapes.of(ir::strType), ir::ObjectKind::Data);
  const auto convert = [&](auto* builtin) { return emitBuiltin(builder_, builtin, header, widened(operand)); };
  llvm::Value* str = ir::isFloat(type) ? convert(type == ir::floatType ? runtime::floatToStr : runtime::float32ToStr)
                     : type == ir::uint64Type ? convert(runtime::uintToStr)
                                              : convert(runtime::intToStr);
  if (module_.options.instrumented) countSequence(ir::strType, loadLength(str, ir::strType));
  return str;
}

llvm::Value* FunctionEmitter::emitJoin(llvm::Value* left, llvm::Value* right) {
  llvm::Value* leftLength = loadLength(left, ir::strType);
  llvm::Value* result = makeSequence({}, builder_.CreateAdd(leftLength, loadLength(right, ir::strType)));
  emitBuiltin(builder_, runtime::joinStrs, result, left, right);
  return result;
}

/// An empty piece of assembly, which for all that LLVM knows may do anything.
llvm::Value* FunctionEmitter::emitOpaque(llvm::Value* value) {
  llvm::Type* type = value->getType();
  const std::string kind = type->isFloatingPointTy() ? target::floatConstraint : "r";
  auto* nothing =
      llvm::InlineAsm::get(llvm::FunctionType::get(type, type, false), "", "=" + kind + ",0", /*hasSideEffects=*/true);
  llvm::CallInst* call = builder_.CreateCall(nothing, value);
  call->setDoesNotThrow();
  call->addFnAttr(llvm::Attribute::get(module_.context, leafAttribute));
  return call;
}

void FunctionEmitter::emitPrint(llvm::ArrayRef<ir::Atom> items) {
  if (items.empty())
    emitBuiltin(builder_, runtime::printStr, module_.literal("", ir::strType), builder_.getInt64('\n'));
  for (const ir::Atom& item : items) {
    llvm::Value* after = builder_.getInt64(&item == &items.back() ? '\n' : ' ');
    const ir::TypeId type = typeOf(item);
    if (type == ir::uint64Type)
      emitBuiltin(builder_, runtime::printUInt, scalarOf(item), after);
    else if (ir::isInteger(type))
      emitBuiltin(builder_, runtime::printInt, widened(item), after);
    else if (ir::isFloat(type))
      emitBuiltin(builder_, type == ir::floatType ? runtime::printFloat : runtime::printFloat32, widened(item), after);
    else
      emitBuiltin(builder_, runtime::printStr, emitToStr(item), after);
  }
}

} // namespace funarg::jit::codegen
