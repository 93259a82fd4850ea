/** Whether `--verbose` was given. Set once for the whole process, before the command runs. */
export const verbosity = { isVerbose: false };
