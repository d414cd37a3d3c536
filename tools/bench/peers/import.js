// An import resolves from the file that makes it, and only this folder has the peers.
export const importHere = (name) => import(name)
