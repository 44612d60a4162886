(* Run by the toplevel in a temporary folder. It writes one event a line to the file "log". *)
#directory "+compiler-libs";;
#directory ".";;

module Harness__ = struct
  let log = open_out_bin "log"

  let say kind text =
    output_string log (kind ^ " " ^ String.map (function '\n' | '\r' -> '\t' | c -> c) text ^ "\n");
    flush log

  (* Log what the toplevel says about some action. An error ends only that action. *)
  let listen kind action =
    let said = Buffer.create 80 in
    let printer = Format.formatter_of_buffer said in
    (try action printer with _ -> ());
    Format.pp_print_flush printer ();
    say kind (Buffer.contents said)

  let use file = listen "said" (fun printer -> Topdirs.dir_use printer file)

  let type_of name =
    let phrase = !Toploop.parse_toplevel_phrase (Lexing.from_string (name ^ ";;")) in
    listen "answer" (fun printer -> ignore (Toploop.execute_phrase true printer phrase))

  (* Log where each phrase of a file starts, and the names that it defines or its directive. *)
  let outline file =
    let open Parsetree in
    let rec names pattern =
      match pattern.ppat_desc with
      | Ppat_var name -> [ name.Location.txt ]
      | Ppat_constraint (inner, _) -> names inner
      | _ -> []
    in
    let start (place : Location.t) defined =
      say "phrase" (String.concat " " (string_of_int place.loc_start.pos_cnum :: defined))
    in
    let item { pstr_desc; pstr_loc } =
      match pstr_desc with
      | Pstr_value (_, lets) -> start pstr_loc (List.concat (List.map (fun l -> names l.pvb_pat) lets))
      | Pstr_type (_, types) -> start pstr_loc (List.map (fun t -> "type:" ^ t.ptype_name.txt) types)
      | _ -> start pstr_loc []
    in
    let directive { pdir_name; pdir_arg; pdir_loc } =
      let argument = match pdir_arg with Some { pdira_desc = Pdir_string text } -> text | _ -> "" in
      say "directive" (String.concat " " [ string_of_int pdir_loc.loc_start.pos_cnum; pdir_name.txt; argument ])
    in
    match !Toploop.parse_use_file (Lexing.from_channel (open_in_bin file)) with
    | exception _ -> use file (* It cannot run, so this only logs the syntax error. *)
    | phrases ->
        List.iter (function Ptop_def items -> List.iter item items | Ptop_dir d -> directive d) phrases

  let rec take n = function x :: rest when n > 0 -> x :: take (n - 1) rest | _ -> []
  let code red green blue text =
    List.init (String.length text) (fun i -> match text.[i] with 'R' -> red | 'G' -> green | _ -> blue)
  let number = int_of_string
  let count = string_of_int
  let lists letter codes =
    let spell code = "[" ^ String.concat "" (List.map letter (take 50 code)) ^ "]" in
    "=" ^ String.concat "" (List.map spell (take 10_000 codes))

  let probes : (string, string -> string -> string) Hashtbl.t = Hashtbl.create 4
  let register = Hashtbl.replace probes

  (* Make the calls in a file, one a line, but stop after 20 endless recursions, which are slow. *)
  let probe name =
    let calls = open_in_bin (name ^ ".calls") in
    let rec next overflows =
      match String.split_on_char ',' (input_line calls) with
      | a :: b :: _ -> (
          match Hashtbl.find probes name a b with
          | answer -> say "answer" answer; next overflows
          | exception error ->
              let kind = List.hd (List.rev (String.split_on_char '.' (Printexc.exn_slot_name error))) in
              say "answer" ("!" ^ kind ^ " " ^ Printexc.to_string error);
              if overflows < 20 then next (overflows + if error == Stack_overflow then 1 else 0))
      | _ | (exception End_of_file) -> ()
    in
    if Hashtbl.mem probes name then next 1
end;;

(* The exercise gives these, so an answer may leave them out. *)
type colour = Red | Green | Blue
exception SizeMismatch;;

let () =
  match List.tl (Array.to_list Sys.argv) with
  | [ "outline"; file ] -> Harness__.outline file
  | _ ->
      let steps = open_in_bin "steps" in
      try
        while true do
          let step = input_line steps in
          Harness__.say "step" step;
          Harness__.use (step ^ ".ml")
        done
      with End_of_file -> Harness__.say "step" "end"
