/**
 * The runs that start as soon as a file is imported, for tools such as `deno bench` whose command imports a file and
 * then times what the file has declared. Unlike `script.runsOfLastResort`, they do not wait for an empty event loop,
 * since such a file may leave a server open.
 */
export const runsAfterImport: (() => Promise<void>)[] = [];
