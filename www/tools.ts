/** `tools.js`: what starts tools_bg.wasm, and the styles of its views. The shell imports it for those views alone. */

import article from './styles/tools/article.css';
import audit from './styles/tools/audit.css';
import classroom from './styles/tools/class.css';
import compare from './styles/tools/compare.css';
import csvImport from './styles/tools/csv-import.css';
import review from './styles/tools/review.css';
import studio from './styles/tools/studio.css';
import takeaway from './styles/tools/takeaway.css';

export { default as init, mount } from '../build/app/tools.js';
export const css = [compare, csvImport, article, review, audit, classroom, studio, takeaway].join('\n');
