export { bundle } from './bundle.mjs'
export { launchChromium } from './chromium.mjs'
