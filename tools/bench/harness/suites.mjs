import { readdirSync } from 'node:fs'

const DIRECTORY = new URL('../suites/', import.meta.url)

/** Every file in suites/, the stores first. */
export async function loadSuites() {
  const names = readdirSync(DIRECTORY).flatMap((file) => file.match(/^(.+)\.mjs$/)?.[1] ?? [])
  const ordered = [...new Set(['stores', ...names.sort()])]
  return Promise.all(ordered.map(async (name) => ({ name, ...(await import(new URL(`${name}.mjs`, DIRECTORY))) })))
}
