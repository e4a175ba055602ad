#pragma once

#include <cmath>

namespace orrery::astro {

/// Stumpff's functions, which join the sines of an ellipse (z > 0) to the hyperbolic ones (z < 0).
struct Stumpff {
  double c2 = 0;
  double c3 = 0;

  explicit Stumpff(double z) {
    if (std::abs(z) < 1) {
      double term = 0.5;
      for (int n = 2; n < 20; n += 2) {
        c2 += term;
        c3 += term / (n + 1);
        term *= -z / ((n + 1) * (n + 2));
      }
      return;
    }
    const double root = std::sqrt(std::abs(z));
    c2 = (1 - (z > 0 ? std::cos(root) : std::cosh(root))) / z;
    c3 = (root - (z > 0 ? std::sin(root) : std::sinh(root))) / (z * root);
  }
};

}  // namespace orrery::astro
