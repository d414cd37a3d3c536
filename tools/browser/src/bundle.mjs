import { build } from 'rolldown'

/** Resolves with one minified module for a browser, as an application's build would make it. */
export async function bundle(entryPath) {
  const { output } = await build({ input: entryPath, platform: 'browser', write: false, output: { minify: true } })
  return output[0].code
}
