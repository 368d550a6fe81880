import { on } from "./dom.js";
import "./forms.js";

on("click", "#print", () => print());
