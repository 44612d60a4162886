type colour = Red | Green | Blue
exception SizeMismatch

(* (a) *)
let feedback a b =
  if List.length a <> List.length b then raise SizeMismatch;
  List.length (List.filter (fun (x, y) -> x = y) (List.combine a b))

(* (b), and (c) in its annotation *)
let test : colour list -> int = feedback [Blue; Green; Red]

(* (d) *)
let rec generate_lists n =
  if n = 0 then [[]]
  else
    let tails = generate_lists (n - 1) in
    List.concat_map (fun head -> List.map (List.cons head) tails) [Red; Green; Blue]

(* (e) *)
let valid_lists b x =
  List.filter (fun a -> feedback a b = x) (generate_lists (List.length b))
