"""A git repository's commits as a replay city, in codegraph's format."""
import itertools
import posixpath
import re
import subprocess
import sys
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from .layout import Json, children_by_folder, laid_out, scaled, sqrt_binding

SOURCE_SUFFIXES = {f".{suffix}" for suffix in """
    asm bash c cc cjs clj cljs cmake cpp cs css cu cxx d dart el elm erl ex exs f f90 fs glsl go groovy h hh
    hpp hs html hxx ipp java jl js jsx kt kts less lisp lua m mjs ml mli mm nim pas php pl pm proto ps1 py r
    rb rkt rs s scala scm scss sh sol sql sv svelte swift tcl tf ts tsx v vb vhd vue zig""".split()}
FIX = re.compile(r"\b(bug|hot)?fix(e[sd])?\b", re.IGNORECASE)
# A larger commit is a move or a reformatting, and says nothing about what belongs together.
MOST_FILES_TOGETHER = 30
LEAST_SUPPORT, LEAST_CONFIDENCE = 2, 0.4


@dataclass
class Commit:
    tick: Json
    changes: dict[str, tuple[int, int]] = field(default_factory=dict)  # Lines added and removed.
    deleted: set[str] = field(default_factory=set)


def git(root: Path, *arguments: str, needed: bool = True) -> str:
    try:
        done = subprocess.run(["git", "-C", str(root), *arguments], capture_output=True)
    except FileNotFoundError:
        sys.exit("make-city: --history needs git")
    if done.returncode and needed:
        sys.exit(f"make-city: git cannot read {root}: {done.stderr.decode(errors='replace').strip()}")
    return done.stdout.decode(errors="replace")


def read_commits(root: Path, top: str, only: list[str]) -> list[Commit]:
    """Along the first parents, so a merge brings its branch at once. A move is a deletion and a birth."""
    log = git(root, "log", "--reverse", "--first-parent", "--diff-merges=first-parent", "--root",
              "--relative", "--no-renames", "--no-show-signature", "--no-textconv", "--raw", "--numstat",
              "-z", "--format=%x01%H%x01%ct%x01%aN%x01%s", "--", *only)
    commits: list[Commit] = []
    records = iter(log.split("\0"))
    for record in (each.lstrip("\n") for each in records):
        if record.startswith("\1"):
            _, digest, time, author, subject = record.split("\1", 4)
            tick: Json = {"hash": digest, "time": int(time), "author": author}
            commits.append(Commit(tick | {"fix": True} if FIX.search(subject) else tick))
        elif record.startswith(":"):
            name = f"{top}/{next(records)}"
            if record.endswith("D"):
                commits[-1].deleted.add(name)
        elif record:
            added, removed, path = record.split("\t", 2)
            if posixpath.splitext(path)[1].lower() in SOURCE_SUFFIXES:
                lines = (0, 0) if added == "-" else (int(added), int(removed))
                commits[-1].changes[f"{top}/{path}"] = lines
    # A name such as d3.js may be a file at one time and a folder at another.
    folders = children_by_folder(list({name for commit in commits for name in commit.changes}))
    for commit in commits:
        commit.changes = {name: lines for name, lines in commit.changes.items() if name not in folders}
    return [commit for commit in commits if commit.changes]


def co_changes(commits: list[Commit]) -> list[Json]:
    small = [sorted(commit.changes) for commit in commits if len(commit.changes) <= MOST_FILES_TOGETHER]
    revisions = Counter(name for names in small for name in names)
    together = Counter(pair for names in small for pair in itertools.combinations(names, 2))
    return [
        {"a": f"file:{a}", "b": f"file:{b}", "support": support, "confidence": round(confidence, 3)}
        for (a, b), support in sorted(together.items())
        if support >= LEAST_SUPPORT
        and (confidence := support / min(revisions[a], revisions[b])) >= LEAST_CONFIDENCE
    ]


def repository_of(root: Path) -> Json:
    """For links to the source. A CI job's remote may hold a token, which is left out."""
    remote = git(root, "remote", "get-url", "origin", needed=False).strip()
    found = re.fullmatch(r"(?:\w+://)?(?:[^/]*@)?(git(?:hub|lab)\.com)[:/]([\w./-]+)", remote)
    if not found:
        return {}
    return {"repository": {
        "remote": f"https://{found[1]}/{found[2]}", "commit": git(root, "rev-parse", "HEAD").strip(),
        "root": git(root, "rev-parse", "--show-prefix").strip().rstrip("/")}}


def make_replay(root: Path, top: str, only: list[str], most_ticks: int) -> Json:
    if git(root, "rev-parse", "--is-shallow-repository").strip() == "true":
        print("make-city: this clone is shallow, so its history is cut short. Run git fetch --unshallow, "
              "or in a CI job fetch with a depth of 0", file=sys.stderr)
    commits = read_commits(root, top, only)
    if not commits:
        sys.exit(f"make-city: no commit under {root} has a source file")

    tick_count = min(len(commits), most_ticks)
    ticks: dict[int, Json] = {}
    loc: dict[str, int] = defaultdict(int)
    series: dict[str, dict[int, int | None]] = defaultdict(dict)  # Lines at each tick; None once deleted.
    written: dict[str, Counter[str]] = defaultdict(Counter)
    churn: Counter[str] = Counter()
    for index, commit in enumerate(commits):
        tick = index * tick_count // len(commits)
        ticks[tick] = commit.tick
        for name, (added, removed) in commit.changes.items():
            loc[name] = 0 if name in commit.deleted else max(loc[name] + added - removed, 0)
            series[name][tick] = None if name in commit.deleted else loc[name]
            written[name][commit.tick["author"]] += added
            churn[name] += added + removed
    revisions = Counter(name for commit in commits for name in commit.changes)

    peak = {name: max(lines or 0 for lines in frames.values()) for name, frames in series.items()}
    height = sqrt_binding("height", "loc", "source lines", [0, *peak.values()], 1, 40)
    footprint = sqrt_binding("footprint", "peak-loc", "source lines", list(peak.values()), 2, 20)
    keyframes = {
        name: [[tick, 0 if lines is None else scaled(height, lines)] for tick, lines in frames.items()]
        for name, frames in sorted(series.items())
    }

    def details(name: str) -> Json:
        author, lines = written[name].most_common(1)[0]
        owner = {"name": author, "share": round(lines / max(written[name].total(), 1), 3)}
        return {
            "height": keyframes[name][-1][1], "owner": owner, "source": {"file": name.partition("/")[2]},
            "metrics": {
                "loc": loc[name], "peak-loc": peak[name], "revisions": revisions[name], "churn": churn[name]},
        }

    sides = {name: scaled(footprint, lines) for name, lines in peak.items()}
    city = laid_out(top, [height, footprint], sides, {name: details(name) for name in sides})
    city["corpus"] |= repository_of(root)
    city["replay"] = {
        "clock": "commits", "ticks": list(ticks.values()), "coChange": co_changes(commits),
        "series": {f"file:{name}": frames for name, frames in keyframes.items()},
    }
    return city
