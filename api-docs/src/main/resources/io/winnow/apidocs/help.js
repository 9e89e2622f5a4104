const asked = new URLSearchParams(location.search).get("role");
const role = ["server", "minion"].includes(asked) ? asked : "controller";

SwaggerUIBundle({
  dom_id: "#routes",
  url: `/help/${role}.json`,
  deepLinking: true,
  filter: true,
  defaultModelsExpandDepth: 0,
  validatorUrl: null,
  // Requests go to the controller that served this page, which does not have the other roles' routes.
  supportedSubmitMethods: role === "controller" ? ["get", "post", "put", "delete"] : [],
});
