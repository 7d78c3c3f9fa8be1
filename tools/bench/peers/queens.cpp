// Counts the ways to place queens, with local helper functions and lambdas that never leave their caller.
#include "peer.h"

struct Cons {
  long head;
  const Cons* rest;
};

static bool all(const Cons* list, auto test, long index) {
  return !list || (test(list->head, index) && all(list->rest, test, index + 1));
}

static void each(long low, long high, auto action) {
  for (long i = low; i < high; i++) action(i);
}

static long solutions(long size) {
  long found = 0;
  auto place = [&found, size](auto& place, long row, const Cons* placed) -> void {
    auto safe = [=](long column) {
      return all(
          placed,
          [=](long other, long gap) { return other != column && other - column != gap && column - other != gap; }, 1);
    };
    if (row == size)
      found++;
    else
      each(0, size, [&](long column) {
        if (safe(column)) {
          Cons more{column, placed};
          place(place, row + 1, &more);
        }
      });
  };
  place(place, 0, nullptr);
  return found;
}

int main(int argc, char** argv) {
  long size = arg(argc, argv, 0, 500), sum = 0;
  for (long i = 0; i < size; i++) sum += solutions(7 + i % 3);
  print(sum);
}
