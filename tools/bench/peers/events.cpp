// An event bus: handlers of several kinds sit in a table and update the state of the scope that subscribed them.
#include "peer.h"

struct Bus {
  Fn<void(long)> handlers[8];
  long count = 0;
  void subscribe(Fn<void(long)> handler) { handlers[count++] = handler; }
  void publish(long event) const {
    for (long i = 0, n = count; i < n; i++) handlers[i](event);
  }
};

static auto only(auto test, auto handler) {
  return [=](long event) {
    if (test(event)) handler(event);
  };
}

static long visit(Bus& bus, long limit) {
  long total = 0, highest = 0, seen = 0;
  bus.count = 0;
  bus.subscribe([&](long event) { total += event; });
  bus.subscribe([&](long event) {
    if (event > highest) highest = event;
  });
  bus.subscribe(only([=](long event) { return event > limit; }, [&](long) { seen++; }));
  for (long bit = 0; bit < 3; bit++) {
    bus.subscribe(only([=](long event) { return ((event >> bit) & 1) == 1; }, [&, bit](long) { total += bit + seen; }));
  }
  for (long i = 0; i < 8; i++) bus.publish((limit * 13 + i * 29) & 255);
  return total + highest;
}

int main(int argc, char** argv) {
  long size = arg(argc, argv, 0, 1'500'000), sum = 0;
  Bus bus;
  for (long i = 0; i < size; i++) {
    top = arena;
    sum = (sum + visit(bus, i & 255)) & 0xfffff;
  }
  print(sum);
}
