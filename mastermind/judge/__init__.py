"""An OCaml answer against the spec.

`ocaml` runs `harness.ml` under the real toplevel, `session` loads an answer phrase by phrase and
calls its functions, and `verdicts` puts what came back to `mastermind.judge.laws`.
"""
