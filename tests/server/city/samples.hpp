#pragma once

#include <cmath>
#include <string>
#include <string_view>

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "protocol/error.hpp"

namespace orrery::city::samples {

/// app holds A (10 high) and the district app.core, which holds B (4 high). lib is external, and holds X.
/// A -> B is heavy; B -> A is a proposed cut; A -> X is inferred.
inline const std::string shop = R"json({
"kind": "codegraph.city/1", "view": {"name": "all"}, "later": {"unknown": [1, {"kind": 2}]},
"corpus": {"name": "shop", "repository": {"remote": "https://github.com/acme/shop.git", "commit": "abc", "root": "src"}},
"conventions": {"arrowAttachment": "roof", "heightAxis": "y", "groundPlane": "xz", "units": "city"},
"bindings": [{"channel": "height", "metric": "loc", "unit": "lines", "scale": "sqrt", "domain": {"min": 3, "max": 1200}, "unmeasured": 1}],
"arrows": [
 {"from": "b:B", "to": "b:A", "count": 3, "inferred": false, "feedback": true},
 {"from": "b:A", "to": "b:B", "count": 15, "inferred": false, "provenances": ["derived"]},
 {"from": "b:A", "to": "b:X", "count": 1, "inferred": true, "provenances": ["declared"]},
 {"from": "b:A", "to": "b:gone", "count": 9}],
"districts": [
 {"id": "d:app", "name": "app", "kind": "package", "isStub": false, "bounds": {"x": 0, "y": 0, "width": 50, "depth": 30}},
 {"id": "d:core", "name": "app.core", "parent": "d:app", "bounds": {"x": 30, "y": 3, "width": 16, "depth": 16}},
 {"id": "d:lib", "name": "lib", "isStub": true, "bounds": {"x": 0, "y": 40, "width": 14, "depth": 14}}],
"buildings": [
 {"id": "b:A", "name": "Café", "kind": "class", "district": "d:app", "height": 10, "footprint": {"width": 8, "depth": 6},
  "position": {"x": 4, "y": 5}, "metrics": {"loc": 1200}, "source": {"file": "a b/A.java", "span": [3, 9]},
  "attributes": [{"name": "size", "type": "int", "value": "30"}], "operations": [{"signature": "<init>()"}, {"signature": "(int)"}]},
 {"id": "b:B", "name": "B", "district": "d:core", "height": 4, "footprint": {"width": 6, "depth": 6}, "position": {"x": 35, "y": 5}},
 {"id": "b:X", "name": "X", "isStub": true, "district": "d:lib", "height": 1, "footprint": {"width": 6, "depth": 6},
  "position": {"x": 4, "y": 44}, "metrics": {"loc": null}}],
"districtArrows": [
 {"from": "d:core", "to": "d:app", "count": 7, "inferred": false},
 {"from": "d:app", "to": "d:lib", "count": 2, "inferred": true}],
"layout": {"algorithm": "shelf-rows"}, "bounds": {"x": 0, "y": 0, "width": 50, "depth": 54}
})json";

inline const std::string shop_navigator = R"json({
"kind": "codegraph.navigator/1", "corpus": {"name": "shop"}, "files": ["A.java", "B.java"], "roots": [0, 5],
"nodes": [
 {"name": "app", "id": "d:app", "category": "module", "children": [1, 3], "metrics": {"fanIn": 1, "fanOut": 1, "instability": 0.5}},
 {"name": "core", "id": "d:core", "category": "module", "parent": 0, "children": [2], "metrics": {"fanIn": 3, "fanOut": 1, "instability": 0.25}},
 {"name": "Basket", "id": "b:B", "category": "type", "parent": 1, "children": [], "anchor": [1, 1, 20]},
 {"name": "Ask", "id": "b:A", "category": "type", "parent": 0, "children": [4]},
 {"name": "ask", "signature": "ask()", "category": "operation", "parent": 3, "children": []},
 {"name": "X", "id": "b:X", "category": "type", "isStub": true, "children": []}],
"deps": [
 {"role": "invokes", "from": 3, "to": 2, "member": 4, "provenance": "declared", "anchor": [0, 7, 7]},
 {"role": "extends", "from": 3, "to": 5, "provenance": "derived", "anchor": [0, 3, 3]},
 {"role": "fieldType", "from": 2, "to": 3, "detail": "field #1", "provenance": "declared", "anchor": [1, 4, 4]}],
"reports": {"cycles": [{"level": "type", "components": [{"members": [2, 3], "weight": 18, "tangleMetric": 0.1667, "edges": [
 {"from": 3, "to": 2, "count": 15, "feedback": false}, {"from": 2, "to": 3, "count": 3, "feedback": true}]}]}]}
})json";

inline std::string with(std::string text, std::string_view from, std::string_view to) {
  const std::size_t at = text.find(from);
  EXPECT_NE(at, std::string::npos) << from;
  return text.replace(at, from.size(), to);
}

/// A square of buildings 0, 1, 2... Each depends on building 0 with a count of its own number.
inline std::string grid(int count) {
  const int side = static_cast<int>(std::ceil(std::sqrt(count)));
  const std::string bounds = fmt::format(R"({{"x":0,"y":0,"width":{0},"depth":{0}}})", 5 * side);
  std::string buildings;
  std::string arrows;
  for (int i = 0; i < count; ++i) {
    buildings += fmt::format(
        R"({}{{"id":"{}","name":"Building{}","district":"d","height":{},"footprint":{{"width":3,"depth":3}},)"
        R"("position":{{"x":{},"y":{}}}}})",
        i > 0 ? "," : "", i, i, 1 + i * 7 % 13, 1 + i % side * 5, 1 + i / side * 5);
    if (i > 0) arrows += fmt::format(R"({}{{"from":"{}","to":"0","count":{}}})", i > 1 ? "," : "", i, i);
  }
  return fmt::format(
      R"({{"kind":"codegraph.city/1","bindings":[],"layout":{{}},"bounds":{0},"districts":[{{"id":"d","bounds":{0}}}],)"
      R"("conventions":{{"arrowAttachment":"roof","heightAxis":"y","groundPlane":"xz"}},"buildings":[{1}],"arrows":[{2}]}})",
      bounds, buildings, arrows);
}

/// "code: message" of what it throws.
template <typename Action>
std::string refusal_of(Action action) {
  try {
    action();
  } catch (const protocol::Error& error) {
    return error.code() + ": " + error.what();
  }
  return "accepted";
}

}  // namespace orrery::city::samples
