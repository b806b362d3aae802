import "../styles/base.css";
import "./standalone.css";
import { createRoot } from "react-dom/client";
import type { PageData } from "../../study/report/page.js";
import { ReportView } from "./report-view.js";

const holder = document.getElementById("report");
const data = JSON.parse(document.getElementById("data")?.textContent ?? "") as PageData;
document.title = data.document.title;
if (holder) createRoot(holder).render(<ReportView data={data} />);
