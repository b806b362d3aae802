import "../styles/base.css";
import "./standalone.css";
import { createRoot } from "react-dom/client";
import type { PageData } from "../../study/report/page.js";
import { ReportPage } from "./report-page.js";

const holder = document.getElementById("report");
const data = JSON.parse(document.getElementById("data")?.textContent ?? "") as PageData;
document.title = data.document.title;
if (holder) createRoot(holder).render(<ReportPage data={data} />);
