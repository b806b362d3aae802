export { type GenerateOptions, generate, generateFile } from "./generate.js";
