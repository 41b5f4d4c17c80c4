SwaggerUIBundle({
  url: "/openapi.yaml",
  dom_id: "#explorer",
  deepLinking: true,
  // With no validator, the page sends nothing to any other host.
  validatorUrl: null,
  // Lets someone who is signed in to the console try any call.
  requestInterceptor: (request) => ({ ...request, headers: { ...request.headers, "X-Requested-With": "explorer" } }),
});
