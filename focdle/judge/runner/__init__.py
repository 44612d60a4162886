"""Someone else's file, called in a child process. It knows no law, and it is not a sandbox.

`program` is the way in. It has `workspace` make a temporary copy, and `process` start a child
there. In it, `child` answers calls, and `loader` imports the file with the help of `statements`.
`surroundings` brings in each file that the code asks for, and `turns` keeps its modules and
ours apart. `in_process` does without the child. Either way, each call is made by `calls`.
"""
