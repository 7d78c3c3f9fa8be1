// Numerical calculus with functions as values: a triple integral of a derivative, in floats.
#include "peer.h"

static double integral(auto f, double low, double high, long steps) {
  double width = (high - low) / steps, sum = 0.0;
  for (long i = 0; i < steps; i++) sum += f(low + (i + 0.5) * width);
  return sum * width;
}

static auto derivative(auto f, double h) {
  return [=](double x) { return (f(x + h) - f(x - h)) * (0.5 / h); };
}
static auto compose(auto f, auto g) {
  return [=](double x) { return f(g(x)); };
}

int main(int argc, char** argv) {
  long steps = arg(argc, argv, 0, 1600);
  double volume = integral(
      [=](double x) {
        return integral(
            [=](double y) {
              auto curve = compose([=](double t) { return t * t + x; }, [=](double z) { return z * y + 1.0; });
              auto slope = derivative(curve, 0.001);
              return integral(slope, 0.0, x + y, 8);
            },
            0.0, 1.0, steps);
      },
      0.0, 2.0, steps);
  print(long(volume * 1e12));
}
