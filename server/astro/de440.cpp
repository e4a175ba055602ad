#include "server/astro/de440.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

#include "server/astro/theory.hpp"

// The file is built in, so it costs nothing at start-up, and only the pages that are read take memory.
asm(".pushsection .rodata\n.balign 8\norrery_de440:\n.incbin \"" ORRERY_DE440_FILE "\"\n.popsection");
// NOLINTNEXTLINE(modernize-avoid-c-arrays): its size is known only to the assembler
extern "C" [[gnu::visibility("hidden")]] const unsigned char orrery_de440[];

namespace orrery::astro {
namespace {

/// As data/tools/baking/ephemeris.py writes it: one for each Theory, and then all their records.
struct ChebyshevHeader {
  double first_days;
  double interval_days;
  double unit_m;
  std::uint32_t intervals;
  std::uint32_t terms;
  std::uint32_t first_record;
  std::uint32_t record_bytes;
  std::array<std::uint8_t, 64> term_bytes;  ///< Of each of a term's three signed coefficients.
};
static_assert(sizeof(ChebyshevHeader) == 104 && std::endian::native == std::endian::little);

/// The file ends in padding, so eight bytes can always be read.
double coefficient(const unsigned char* bytes, std::ptrdiff_t size) {
  std::int64_t word = 0;
  std::memcpy(&word, bytes, sizeof word);
  const std::ptrdiff_t spare_bits = 64 - 8 * size;
  return static_cast<double>(word << spare_bits >> spare_bits);
}

glm::dvec3 chebyshev_position_m(Theory theory, double tdb_days) {
  constexpr std::size_t headers = static_cast<std::size_t>(Theory::moon) + 1;
  ChebyshevHeader header{};
  std::memcpy(&header, orrery_de440 + static_cast<std::size_t>(theory) * sizeof header, sizeof header);
  const double steps = (tdb_days - header.first_days) / header.interval_days;
  const std::size_t interval = std::min<std::size_t>(static_cast<std::size_t>(steps), header.intervals - 1);
  // Counted from the interval's own start, which keeps the date's last digits.
  const double start_days = header.first_days + static_cast<double>(interval) * header.interval_days;
  const double x = 2 * (tdb_days - start_days) / header.interval_days - 1;

  // Clenshaw's recurrence, from the record's last term to its first.
  const unsigned char* term =
      orrery_de440 + headers * sizeof header + header.first_record + (interval + 1) * header.record_bytes;
  glm::dvec3 sum{0};
  glm::dvec3 before{0};
  for (std::size_t order = header.terms; order-- > 0;) {
    const std::ptrdiff_t size = header.term_bytes[order];
    term -= 3 * size;
    const glm::dvec3 next = (order == 0 ? x : 2 * x) * sum - before +
                            glm::dvec3(coefficient(term, size), coefficient(term + size, size),
                                       coefficient(term + 2 * size, size));
    before = sum;
    sum = next;
  }
  return sum * header.unit_m;
}

}  // namespace

glm::dvec3 de440_position_m(Theory theory, double tdb_days) {
  const glm::dvec3 fitted_m = chebyshev_position_m(theory, tdb_days);
  if (theory != Theory::earth) return fitted_m;
  return fitted_m - chebyshev_position_m(Theory::moon, tdb_days) / (1 + earth_moon_mass_ratio);
}

}  // namespace orrery::astro
