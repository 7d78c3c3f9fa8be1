// The types of number that only lowered programs have.
#include "tests/random/generator/writer.h"

#include <llvm/ADT/STLExtras.h>

namespace funarg::test::generator {

bool Writer::isOtherNumber(Type type) const { return llvm::is_contained(types_.otherNumbers, type); }

std::string Writer::otherLiteral(Type type) {
  if (type == types_.single) return dice_.pick({"0.1f32", "-2.5f32", "16777216f32", "3e38f32", "1e-45f32", "@inf32"});
  return cat({type->spelling, "(",
              dice_.pick({"0", "1", "7", "-1", "-128", "32768", "2147483648", "-9223372036854775808", "arg(0, 0)"}),
              ")"});
}

std::string Writer::otherNumber(Type type, int depth) {
  const bool isFloat = type == types_.single;
  const auto binary = [&](std::initializer_list<const char*> operators) {
    return cat({operand(type, depth), " ", dice_.pick(operators), " ", operand(type, depth)});
  };
  const auto convert = [&](Type from) { return cat({type->spelling, "(", expression(from, depth), ")"}); };
  return choose({
      {5 * isFloat, [&] { return binary({"+", "-", "*", "/", "%"}); }},
      {5 * !isFloat, [&] { return binary({"+", "-", "*", "^", "&", "<<", ">>"}); }},
      {2 * !isFloat,
       [&] {
         return cat(
             {operand(type, depth), dice_.pick({" / (", " % ("}), operand(type, depth), " | ", type->spelling, "(1))"});
       }},
      {1, [&] { return "-" + operand(type, depth); }},
      {3, [&] { return convert(dice_.oneIn(2) ? types_.integer : types_.real); }},
      {2, [&] { return convert(dice_.pick(types_.otherNumbers)); }},
      {1 * isFloat, [&] { return cat({"@reinterpret<float32>(", expression(types_.int32, depth), ")"}); }},
      // The bits of a computed NaN are not defined, and no integer converts to one.
      {1 * (type == types_.int32),
       [&] { return cat({"@reinterpret<int32>(float32(", expression(types_.integer, depth), "))"}); }},
  });
}

} // namespace funarg::test::generator
